# From the CRD. Only the fields that size and place the pods, and those beside them, are listed.
kinds:
  SparkApplication:
    api_version: sparkoperator.k8s.io/v1beta2
    fields:
      spec:
        fields:
          batchScheduler: &any {type: any}
          batchSchedulerOptions: {fields: {queue: *any, priorityClassName: *any, resources: *any}}
          dynamicAllocation:
            fields:
              enabled: *any
              initialExecutors: *any
              maxExecutors: *any
              minExecutors: *any
              shuffleTrackingEnabled: *any
              shuffleTrackingTimeout: *any
          driver:
            fields:
              <<: &pod
                gpu: {fields: {name: &required {type: any, required: true}, quantity: *required}}
                affinity: *any
                annotations: *any
                configMaps: *any
                coreLimit: *any
                coreRequest: *any
                cores: *any
                dnsConfig: *any
                env: *any
                envFrom: *any
                envSecretKeyRefs: *any
                envVars: *any
                hostAliases: *any
                hostNetwork: *any
                image: *any
                initContainers: *any
                javaOptions: *any
                labels: *any
                lifecycle: *any
                memory: *any
                memoryLimit: *any
                memoryOverhead: *any
                nodeSelector: *any
                podSecurityContext: *any
                ports: *any
                priorityClassName: *any
                schedulerName: *any
                secrets: *any
                securityContext: *any
                serviceAccount: *any
                shareProcessNamespace: *any
                sidecars: *any
                template: *any
                terminationGracePeriodSeconds: *any
                tolerations: *any
                volumeMounts: *any
              kubernetesMaster: *any
              podName: *any
              serviceAnnotations: *any
              serviceLabels: *any
          executor:
            fields:
              <<: *pod
              deleteOnTermination: *any
              instances: *any
          arguments: *any
          deps: *any
          driverIngressOptions: *any
          failureRetries: *any
          hadoopConf: *any
          hadoopConfigMap: *any
          image: *any
          imagePullPolicy: *any
          imagePullSecrets: *any
          mainApplicationFile: *any
          mainClass: *any
          memoryOverheadFactor: *any
          mode: *any
          monitoring: *any
          nodeSelector: *any
          proxyUser: *any
          pythonVersion: *any
          restartPolicy: *any
          retryInterval: *any
          sparkConf: *any
          sparkConfigMap: *any
          sparkUIOptions: *any
          sparkVersion: *any
          suspend: *any
          timeToLiveSeconds: *any
          type: *any
          volumes: *any
