# What volcano-controller.conf can hold.
discovery:
  networkTopologyDiscovery:
    type: list
    fields:
      source: {type: string, choices: [label, ufm]}
      enabled: {type: bool, default: false, mistyped: crash}
      interval: {type: any}
      credentials:
        type: map
        fields:
          secretRef: {type: map, fields: {name: {type: any}, namespace: {type: any}}}
      config:
        type: map
        fields:
          endpoint: {type: string}
          insecureSkipVerify: {type: any}
          networkTopologyTypes:
            type: map
            mistyped: exit
            fields:
              "*": {type: list, mistyped: exit, fields: {nodeLabel: {type: string}}}
