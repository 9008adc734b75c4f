# Helm 3 refuses keys that it does not know, and Helm 4 reads this form too.
name: gangplan
version: 0.2.0
usage: Check, explain and render scheduling configuration for Volcano and KAI Scheduler
description: The gangplan command line. Start with `helm gangplan --help`.
command: $HELM_PLUGIN_DIR/run
