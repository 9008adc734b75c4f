# How Queues and HyperNodes are admitted and read.
traits:
  root-capability:
    versions: 1.13.0..
    about: Hierarchical capacity reads the capability and deserved amounts that are set on root.
  inherited-device-limits:
    versions: 1.13.0..
    about: Under hierarchical capacity a queue inherits every capability that it leaves out, not only CPU and memory.
  clamped-deserved:
    versions: ..1.13.0
    about: Hierarchical capacity holds a deserved amount between the guarantee and the ceiling before it sums them.
  fatal-hierarchy-check:
    versions: ..1.14.0
    about: Hierarchical capacity schedules nothing while any queue has more than its parent.
  ordered-amounts:
    versions: 1.13.0..
    about: The webhook wants guarantee, deserved and capability in rising order.
  omitted-capability-is-zero:
    versions: 1.13.0..1.14.2
    about: The webhook counts a resource that a capability leaves out as 0.
  guarantee-needs-deserved:
    versions: 1.14.0..
    about: The webhook refuses a guarantee on a queue with no deserved amounts.
  valid-amounts:
    versions: 1.14.0..
    about: The webhook refuses negative amounts, and parts of a device.
  tree-admission:
    versions: 1.14.0..
    about: The webhook compares a queue's amounts with its parent's.
  children-within-capability:
    versions: 1.14.0..1.14.2
    about: The webhook holds the children's sums to the parent's capability, when the parent lacks their field.
  depth-limit:
    versions: 1.14.2..
    about: The webhook limits the depth of the queue tree.
  protected-root:
    versions: 1.14.2..
    about: The webhook refuses new amounts on root. Before, the scheduler overwrites them.
  optional-member-selector:
    versions: 1.14.0..
    about: A HyperNode member without a selector is admitted.
  subdomain-member-names:
    versions: 1.14.0..
    about: A HyperNode member's name is a DNS subdomain. Before, it has the form of a label key.
