traits:
  jobset-sub-groups:
    versions: 0.16.0..
    about: A JobSet gets one PodGroup, with a subgroup for each replicated job and below it one for each Job.
  jobset-pods-counted:
    versions: ..0.15.0
    about: A JobSet's minMember counts its pods, where v0.15 has 1.
