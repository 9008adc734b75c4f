import yaml

from gangplan.plan import plan_file, plan_value
from tests.support import SPECS, objects_of

GPU = "nvidia.com/gpu"
BASE_CONFIG_MAP = "ConfigMap/volcano-system/volcano-scheduler-configmap"


def scenario(name):
    return objects_of(plan_file(SPECS / f"{name}.yaml"))


def compiled(**spec):
    return objects_of(plan_value(spec))


def conf_of(objects, config_map=BASE_CONFIG_MAP):
    return yaml.safe_load(objects[config_map]["data"]["volcano-scheduler.conf"])


def plugins_of(objects, config_map=BASE_CONFIG_MAP):
    return {plugin.pop("name"): plugin for tier in conf_of(objects, config_map)["tiers"] for plugin in tier["plugins"]}


def arguments_of(objects, deployment="volcano-scheduler"):
    return objects[f"Deployment/volcano-system/{deployment}"]["spec"]["template"]["spec"]["containers"][0]["args"]
