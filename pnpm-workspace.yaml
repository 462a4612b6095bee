packages: [openapi, base, sdk, server, adapter, conformance, web, cli]
nodeVersion: 24.18.1
allowBuilds:
  node: true
  esbuild: false
  "@qwen-code/audio-capture": false
strictPeerDependencies: true
updateNotifier: false
permissions:
  tsdown:
    skills: false
