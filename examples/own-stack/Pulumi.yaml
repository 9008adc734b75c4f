name: own-stack
description: A stack that installs Volcano's chart itself, and uses two of gangplan's components
runtime: python
config:
  chart:
    type: string
    description: The folder, archive or URL of Volcano's Helm chart
