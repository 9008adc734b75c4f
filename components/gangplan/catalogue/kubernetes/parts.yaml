# The parts that many kinds share.
part_defaults:
  # An operator's pods lack these: where its template is silent, it may choose otherwise.
  built-in-pod:
    "": {restartPolicy: Always, schedulerName: default-scheduler}
  pod:
    "": {dnsPolicy: ClusterFirst, hostNetwork: false, terminationGracePeriodSeconds: 30}
    tolerations.*: {operator: Equal}
    volumes.*.hostPath: {type: ""}
    volumes.*.configMap: &mode {defaultMode: 0644}
    volumes.*.downwardAPI: *mode
    volumes.*.projected: *mode
    volumes.*.secret: *mode
  container:
    "": {terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
    ports.*: {protocol: TCP}
    env.*.valueFrom.fieldRef: {apiVersion: v1}
    volumeMounts.*: {readOnly: false}
    livenessProbe: &probe {timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3}
    readinessProbe: *probe
    startupProbe: *probe
    livenessProbe.httpGet: &http {scheme: HTTP}
    readinessProbe.httpGet: *http
    startupProbe.httpGet: *http

# Only the fields in which people write names and amounts are listed.
part_text:
  texts: {"*": text}
  named: {name: text}
  setting: {name: text, value: text}
  metadata: {name: text, namespace: text, generateName: text, labels: texts, annotations: texts}
  object: &object {apiVersion: text, metadata: metadata}
  reference:
    apiVersion: text
    containerName: text
    fieldPath: text
    key: text
    name: text
    namespace: text
    path: text
    volumeName: text
  requirement: {key: text, values: text}
  selector: {matchLabels: texts, matchExpressions: requirement}
  node-term: {matchExpressions: requirement, matchFields: requirement}
  pod-term: &pod-term {topologyKey: text, labelSelector: selector, namespaceSelector: selector}
  terms: {<<: *pod-term, podAffinityTerm: pod-term, nodeSelectorTerms: node-term, preference: node-term}
  resources: {limits: {"*": quantity}, requests: {"*": quantity}, claims: named}
  security: {sysctls: setting, windowsOptions: {gmsaCredentialSpecName: text, runAsUserName: text}}
  variable: {name: text, value: text, valueFrom: {"*": reference}}
  handler: {exec: {command: text}, httpGet: {path: text, httpHeaders: setting}}
  container: &container
    args: text
    command: text
    env: variable
    envFrom: {"*": named}
    image: text
    lifecycle: {"*": handler}
    livenessProbe: handler
    name: text
    ports: named
    readinessProbe: handler
    resizePolicy: {resourceName: text}
    resources: resources
    securityContext: security
    startupProbe: handler
    targetContainerName: text
    terminationMessagePath: text
    volumeDevices: {devicePath: text, name: text}
    volumeMounts: {mountPath: text, name: text, subPath: text}
  claim:
    dataSource: reference
    dataSourceRef: reference
    resources: resources
    selector: selector
    storageClassName: text
    volumeAttributesClassName: text
    volumeName: text
  claim-template: {<<: *object, spec: claim}
  files: &files
    name: text
    path: text
    items: {key: text, path: text, fieldRef: reference, resourceFieldRef: reference}
  projection:
    <<: *files
    certificateChainPath: text
    credentialBundlePath: text
    keyPath: text
    labelSelector: selector
    signerName: text
  volume-source:
    <<: *files
    claimName: text
    datasetName: text
    diskName: text
    image: text
    initiatorName: text
    nodePublishSecretRef: named
    pdName: text
    secretName: text
    secretRef: named
    shareName: text
    sources: {"*": projection}
    storagePolicyName: text
    volumeAttributes: texts
    volumeClaimTemplate: claim-template
    volumeName: text
    volumePath: text
  pod: &pod
    affinity: {"*": {"*": terms}}
    containers: container
    dnsConfig: {options: setting}
    ephemeralContainers: container
    imagePullSecrets: named
    initContainers: container
    nodeName: text
    nodeSelector: texts
    os: named
    priorityClassName: text
    resourceClaims: {name: text, resourceClaimName: text, resourceClaimTemplateName: text}
    resources: resources
    runtimeClassName: text
    schedulerName: text
    schedulingGates: named
    schedulingGroup: {podGroupName: text}
    securityContext: security
    serviceAccountName: text
    tolerations: {key: text, value: text}
    topologySpreadConstraints: pod-term
    volumes: {name: text, "*": volume-source}
  pod-and-container: {<<: [*pod, *container]} # for settings that are taken from both, as a scheduler's are
  pod-template: {<<: *object, spec: pod}
  workload: {serviceName: text, selector: selector, template: pod-template, volumeClaimTemplates: claim-template}
  service: {<<: *object, spec: {externalName: text, ports: named, selector: texts}}
  peer: {namespaceSelector: selector, podSelector: selector}
