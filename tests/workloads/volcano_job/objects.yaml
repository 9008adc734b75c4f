# Changes to a sound Job, whose one task is named main and has 4 replicas. `more` lists changes that make further tasks.
# `refused` is what gangplan says on the newest Volcano. Without it the Job is admitted.
- {}
- {name: a23456789-123456789-123456789-123456789-123456789-123456}
- {name: a23456789-123456789-123456789-123456789-123456789-1234567, refused: names of 64 characters}
- {spec: {tasks: []}, refused: has no task}
- {spec: {tasks: null}, refused: has no task}
- {spec: {minAvailable: 4, minSuccess: 1, maxRetry: 0, ttlSecondsAfterFinished: 0, runningEstimate: 2h}}
- {spec: {minAvailable: 5}, refused: "5"}
- {spec: {minAvailable: -1}, refused: "minAvailable is -1, which is too low"}
- {spec: {minSuccess: 0}, refused: "minSuccess is 0, which is too low"}
- {spec: {maxRetry: -1}, refused: "maxRetry is -1, which is too low"}
- {spec: {ttlSecondsAfterFinished: -1}, refused: "ttlSecondsAfterFinished is -1, which is too low"}
- {spec: {runningEstimate: 2d}, refused: "2d, which is not a duration"}
- {spec: {queue: root}, refused: root}
- {spec: {queue: Team_A}, refused: "queue Team_A, which is no DNS subdomain"}
- {spec: {priorityClassName: High}, refused: "priorityClassName High, which is no DNS subdomain"}
- {spec: {networkTopology: {mode: soft, highestTierName: Rack}}}
- {spec: {networkTopology: {highestTierAllowed: 1, highestTierName: rack}}, refused: both highestTierAllowed and}

- {task: {name: null}, more: [{name: null}]}
- {task: {name: null}, more: [{name: default0}], refused: two tasks named default0}
- {more: [{name: main}], refused: two tasks named main}
- {task: {name: gpu_worker}, refused: "gpu_worker, which is no DNS label"}
- {task: {replicas: -1}, refused: "replicas is -1, which is too low"}
- {task: {minAvailable: 5}, refused: but its minAvailable is 5}
- {task: {maxRetry: -1}, refused: "maxRetry is -1, which is too low"}
- {spec: {minAvailable: 4}, task: {name: null}, more: [{name: b, dependsOn: {name: [default0]}}]}
- {spec: {minAvailable: 4}, more: [{name: b, dependsOn: {name: [c]}}], refused: has no task c}
- {spec: {minAvailable: 4}, more: [{name: b, dependsOn: {name: [main, main]}}], refused: main twice}
- {task: {dependsOn: {name: [main]}}, refused: a cycle of dependsOn}

- {task: {partitionPolicy: {totalPartitions: 2, partitionSize: 2}}}
- {task: {partitionPolicy: {totalPartitions: 2, partitionSize: 2}, minAvailable: 3}}
- {task: {partitionPolicy: {totalPartitions: 2, partitionSize: 2, minPartitions: 1}, minAvailable: 2}}
- {task: {partitionPolicy: {totalPartitions: 2, partitionSize: 2, minPartitions: 1}, minAvailable: 4}, refused: make 2}
- {task: {partitionPolicy: {totalPartitions: 2, partitionSize: 2, minPartitions: 3}}, refused: but totalPartitions is 2}
- {task: {partitionPolicy: {totalPartitions: 3, partitionSize: 2}}, refused: make 6}
- {task: {partitionPolicy: {partitionSize: 2}}, refused: totalPartitions is missing}
- {task: {partitionPolicy: {totalPartitions: 2, partitionSize: 0}}, refused: "partitionSize is 0, which is too low"}

- {spec: {policies: [{event: PodFailed, action: RestartJob}, {exitCode: 137, action: AbortJob}]}}
- {spec: {policies: [{event: PodFailed, events: [PodFailed, PodEvicted], action: RestartPartition, timeout: 5m}]}}
- {spec: {policies: [{event: "*", action: RestartJob}]}, task: {policies: [{event: PodFailed, action: AbortJob}]}}
- {spec: {policies: [{exitCode: 1, action: Restart}]}}
- spec: {policies: [{event: PodFailed, action: RestartJob}, {events: [PodFailed], action: AbortJob}]}
  refused: two policies for the event PodFailed
- spec: {policies: [{exitCode: 1, action: RestartJob}, {exitCode: 1, action: AbortJob}]}
  refused: two policies for exitCode 1
- {spec: {policies: [{events: ["*", PodFailed], action: RestartJob}]}, refused: "* beside other events"}
- {spec: {policies: [{event: PodFailed, exitCode: 1, action: RestartJob}]}, refused: both an event and an exitCode}
- {spec: {policies: [{action: RestartJob}]}, refused: neither an event nor an exitCode}
- {spec: {policies: [{exitCode: 0, action: RestartJob}]}, refused: exitCode 0}
- {spec: {policies: [{exitCodes: [137], action: RestartJob}]}, refused: exitCodes is not a field}
- {spec: {policies: [{event: PodFailure, action: RestartJob}]}, refused: event is PodFailure}
- {spec: {policies: [{event: PodRunning, action: RestartJob}]}, refused: keeps for itself}
- {spec: {policies: [{event: PodFailed}]}, refused: no action}
- {spec: {policies: [{event: PodFailed, action: RestartJob, timeout: soon}]}, refused: not a duration}
- {task: {policies: [{event: PodFailed, action: SyncJob}]}, refused: the action SyncJob}

- {spec: {plugins: {ssh: [], svc: [], env: [], pytorch: [], tensorflow: [], ray: [], hcclrank: []}}}
- {spec: {plugins: {torch: []}}, refused: the plugin torch}
- {spec: {plugins: {ssh: "yes"}}, refused: not a list}
- {spec: {plugins: {mpi: []}}, refused: has no task master}
- {spec: {plugins: {mpi: [--master=main]}}}
- {spec: {plugins: {mpi: [--port=22, -master, main]}}}
- {spec: {plugins: {mpi: [--slots=1, --master=main]}}, refused: has no task master}

- {spec: {volumes: [{mountPath: /a, volumeClaimName: a}, {mountPath: /b, volumeClaim: {accessModes: [ReadWriteOnce]}}]}}
- {spec: {volumes: [{mountPath: /a, volumeClaimName: a}, {mountPath: /a, volumeClaimName: b}]}, refused: two volumes}
- {spec: {volumes: [{mountPath: /a}]}, refused: neither volumeClaim nor}
- {spec: {volumes: [{mountPath: /a, volumeClaimName: a, volumeClaim: {}}]}, refused: both volumeClaim and}
- {spec: {volumes: [{volumeClaimName: a}]}, refused: mountPath is missing}
- {spec: {volumes: [{mountPath: "/a:ro", volumeClaimName: a}]}, refused: has a colon}
- {spec: {volumes: [{mountPath: /a, volumeClaimName: My_Data}]}, refused: "My_Data, which is no DNS subdomain"}

- {task: {template: null}, refused: no container}
- {pod: {containers: []}, refused: no container}
- {pod: {initContainers: [{name: main, image: app}]}, refused: two containers named main}
- {pod: {restartPolicy: never}, refused: restartPolicy is never}
- {pod: {nodeselector: {a: b}}, refused: nodeselector is not a field}
- {pod: {volumes: [{name: shm, emptyDir: {}}]}, container: {volumeMounts: [{name: shm, mountPath: /dev/shm}]}}
- {container: {volumeMounts: [{name: shm, mountPath: /dev/shm}]}, refused: a mount of shm}
- {container: {name: Main}, refused: "Main, which is no DNS label"}
- {container: {name: null}, refused: a container with no name}
- {container: {image: null}, refused: no image}
- {container: {resource: {}}, refused: resource is not a field}
- {container: {env: [{name: PORT, value: 80}]}, refused: which YAML reads as a number}
- {container: {command: python train.py}, refused: not a list}
- {container: {ports: [{containerPort: 70000}]}, refused: no port}
- {container: {resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {cpu: 2, nvidia.com/gpu: 1}}}}
- {container: {resources: {requests: {cpu: 2}, limits: {cpu: 1}}}, refused: above its limit of 1}
- {container: {resources: {requests: {nvidia.com/gpu: 1}}}, refused: without an equal limit}
- {container: {resources: {requests: {nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 2}}}, refused: without an equal limit}
- {container: {resources: {limits: {nvidia.com/gpu: 500m}}}, refused: cannot be divided}
- {container: {resources: {limits: {gpu: 1}}}, refused: the resource gpu}
- {container: {resources: {requests: {cpu: -1}}}, refused: a negative amount}
- {task: {topologyPolicy: restricted}, container: {resources: {limits: {cpu: 2}}}}
- {task: {topologyPolicy: restricted}, container: {resources: {limits: {cpu: 1500m}}}, refused: no whole number of CPUs}
- {task: {topologyPolicy: best-effort}, refused: no whole number of CPUs}
