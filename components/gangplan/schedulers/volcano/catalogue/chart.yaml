# The values that Volcano's Helm chart reads. The chart has no schema, so it passes over any other key.
# `string` is any one value. `default` is given where the value stands for a flag of the scheduler.
chart_values:
  basic:
    type: map
    fields:
      admission_config_file: {type: any}
      admission_image_name: {type: any}
      admission_image_tag_version: {type: any, versions: 1.15.0..}
      admission_port: {type: any}
      admission_secret_name: {type: any}
      agent_image_name: {type: any}
      agent_image_tag_version: {type: any, versions: 1.15.0..}
      agent_scheduler_config_file: {type: any, versions: 1.14.0..}
      agent_scheduler_image_name: {type: any, versions: 1.14.0..}
      agent_scheduler_image_tag_version: {type: any, versions: 1.15.0..}
      controller_image_name: {type: any}
      controller_image_tag_version: {type: any, versions: 1.15.0..}
      image_pull_policy: {type: any}
      image_pull_secret: {type: any}
      image_registry: {type: any}
      image_tag_version: {type: any}
      scheduler_config_file: {type: any}
      scheduler_image_name: {type: any}
      scheduler_image_tag_version: {type: any, versions: 1.15.0..}
  custom:
    type: map
    fields:
      admission_affinity: {type: map}
      admission_config_override: {type: string}
      admission_enable: {type: bool}
      admission_feature_gates: {type: any, versions: 1.15.0..}
      admission_init_csc: {type: map}
      admission_labels: {type: map}
      admission_log_level: {type: any}
      admission_main_csc: {type: map}
      admission_ns: {type: map}
      admission_podLabels: {type: map}
      admission_replicas: {type: any}
      admission_resources: {type: map}
      admission_sc: {type: map}
      admission_tolerations: {type: list}
      agent_affinity: {type: map}
      agent_cni_config_path: {type: any}
      agent_extend_resource_cpu_name: {type: any, versions: 1.13.0..}
      agent_extend_resource_memory_name: {type: any, versions: 1.13.0..}
      agent_init_csc: {type: map}
      agent_kube_cgroup_root: {type: any, versions: 1.14.0..}
      agent_main_csc: {type: map}
      agent_ns: {type: map}
      agent_resources: {type: map}
      agent_sc: {type: map}
      agent_scheduler_affinity: {type: map, versions: 1.14.0..}
      agent_scheduler_enable: {type: bool, versions: 1.14.0..}
      agent_scheduler_main_csc: {type: map, versions: 1.14.0..}
      agent_scheduler_name: {type: any, versions: 1.14.0..}
      agent_scheduler_ns: {type: map, versions: 1.14.0..}
      agent_scheduler_replicas: {type: any, default: 1, inert: true, versions: 1.14.0..}
      agent_scheduler_sc: {type: map, versions: 1.14.0..}
      agent_scheduler_sharding_mode: {type: any, versions: 1.14.0..}
      agent_scheduler_sharding_name: {type: any, versions: 1.14.0..}
      agent_scheduler_tolerations: {type: list, versions: 1.14.0..}
      agent_scheduler_worker_count: {type: any, versions: 1.14.0..}
      agent_supported_features: {type: any, versions: 1.13.0..}
      agent_tolerations: {type: list}
      aggregationRule_labels: {type: map}
      colocation_enable: {type: bool}
      common_labels: {type: map}
      controller_affinity: {type: map}
      controller_config_override: {type: map}
      controller_enable: {type: bool}
      controller_enabled_controllers: {type: any, versions: 1.15.0..}
      controller_kube_api_burst: {type: any}
      controller_kube_api_qps: {type: any}
      controller_labels: {type: map}
      controller_log_level: {type: any}
      controller_main_csc: {type: map}
      controller_metrics_enable: {type: bool}
      controller_ns: {type: map}
      controller_podLabels: {type: map}
      controller_replicas: {type: any}
      controller_resources: {type: map}
      controller_sc: {type: map}
      controller_tolerations: {type: list}
      controller_worker_threads: {type: any}
      controller_worker_threads_for_gc: {type: any}
      controller_worker_threads_for_podgroup: {type: any}
      default_affinity: {type: map}
      default_csc: {type: map}
      default_ns: {type: map}
      default_sc: {type: map}
      default_tolerations: {type: list}
      enabled_admissions: {type: any}
      go_memlimit_enable: {type: bool, versions: 1.14.0..}
      ignored_provisioners: {type: string, versions: 1.13.0..}
      kube_state_metrics_ns: {type: map}
      leader_elect_enable: {type: bool, default: false}
      map_enable: {type: bool, versions: 1.14.0..}
      metrics_enable: {type: bool}
      scheduler_affinity: {type: map}
      scheduler_config_override: {type: string}
      scheduler_enable: {type: bool}
      scheduler_feature_gates: {type: string}
      scheduler_kube_api_burst: {type: string, default: 2000}
      scheduler_kube_api_qps: {type: string, default: 2000}
      scheduler_labels: {type: map}
      scheduler_log_level: {type: string, default: 3}
      scheduler_main_csc: {type: map}
      scheduler_metrics_enable: {type: bool, default: true}
      scheduler_name: {type: string}
      scheduler_node_worker_threads: {type: string, default: 20}
      scheduler_ns: {type: map}
      scheduler_percentage_nodes_to_find: {type: string, versions: 1.15.0..}
      scheduler_plugins_dir: {type: string}
      scheduler_podLabels: {type: map}
      scheduler_pprof_enable: {type: bool, default: false}
      scheduler_replicas: {type: any}
      scheduler_resources: {type: map}
      scheduler_sc: {type: map}
      scheduler_schedule_period: {type: string, default: 1s}
      scheduler_sharding_mode: {type: string, versions: 1.14.0..}
      scheduler_sharding_name: {type: any, inert: true, versions: 1.14.0..}
      scheduler_tolerations: {type: list}
      sharding_configmap_data: {type: any, versions: 1.15.0..}
      sharding_configmap_enable: {type: bool, versions: 1.15.0..}
      vap_enable: {type: bool, versions: 1.14.0..}
      webhooks_namespace_selector_expressions: {type: list}
  service:
    type: map
    fields:
      ipFamilies: {type: list}
      ipFamilyPolicy: {type: any}
