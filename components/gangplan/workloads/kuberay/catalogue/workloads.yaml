traits:
  job-pod-group:
    versions: 1.5.0..
    about: A RayJob has a Volcano PodGroup of its own, which counts the submitter's resources.
  pod-priority-from-label:
    versions: ..1.5.0
    about: Under Volcano, the priority class label also sets the priority class of the pods.
  kai-jobs:
    versions: 1.6.0..
    about: Under kai-scheduler, the operator starts RayJobs in every mode but K8sJobMode.
  replica-validation:
    versions: 1.6.0..
    about: The operator rejects negative replica bounds, and minReplicas above maxReplicas.
  cron-job-names-by-time:
    versions: 1.7.0..
    about: A RayCronJob's jobs have the time in their names, and the operator checks that they will fit.
