"""Pulumi programs without the CLI or a cluster."""

import asyncio
from types import SimpleNamespace

import pulumi
from google.protobuf.json_format import MessageToDict
from pulumi.runtime.mocks import MockMonitor
from pulumi.runtime.stack import run_pulumi_func


class Recorder(pulumi.runtime.Mocks):
    def __init__(self):
        self.inputs = {}

    def new_resource(self, args):
        self.inputs[args.typ, args.name] = args.inputs
        return f"{args.name}-id", args.inputs

    def call(self, args):
        return {}, []


class Wire(MockMonitor):
    """Keeps the inputs as they are sent. The SDK drops their nulls before a mock sees them."""

    def __init__(self, mocks):
        super().__init__(mocks)
        self.sent = {}

    def RegisterResource(self, request):  # noqa: N802 (gRPC's name)
        self.sent[request.type, request.name] = MessageToDict(request.object)
        return super().RegisterResource(request)


def run(program, *, preview=False):
    """Returns the program's custom resources, keyed like `Queue main/research`."""
    recorder, registered = Recorder(), []
    wire = Wire(recorder)

    async def main():
        pulumi.runtime.settings.set_root_resource(None)
        pulumi.runtime.set_mocks(recorder, preview=preview, monitor=wire)
        pulumi.runtime.register_stack_transformation(registered.append)
        await run_pulumi_func(program)  # it also stops the hooks' gRPC server, which would hang the next run

    asyncio.run(main())
    custom = [each for each in registered if isinstance(each.resource, pulumi.CustomResource)]
    names = {each.resource: f"{each.type_.rpartition(':')[2]} {each.name}" for each in custom}
    assert len(set(names.values())) == len(custom), "two resources share a URN"
    return {
        names[each.resource]: SimpleNamespace(
            inputs=recorder.inputs[each.type_, each.name],
            sent=wire.sent[each.type_, each.name],
            options=each.opts,
            after={names[needed] for needed in each.opts.depends_on or ()},
        )
        for each in custom
    }
