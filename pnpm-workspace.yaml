packages: [openapi, base, sdk, server, adapter, testkit, conformance, web, cli, e2e, bench]
nodeVersion: 24.18.1
allowBuilds:
  node: true
  esbuild: false
  protobufjs: false
strictPeerDependencies: true
updateNotifier: false
permissions:
  tsdown:
    skills: false
