# A spec is checked with everything that it extends or names, so the hook checks whole folders and not the staged
# files. Set `args` to your own folders or specs.
- id: gangplan-check
  name: gangplan check
  description: Find what Volcano, KAI and KubeRay would refuse or silently ignore.
  language: python
  entry: gangplan check
  args: [.]
  pass_filenames: false
  files: \.(ya?ml|json|conf)$
