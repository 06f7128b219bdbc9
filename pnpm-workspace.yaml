packages:
  - packages/*
  - bench
  - examples/integrations

# Every native part ships prebuilt, so no dependency may run an install script.
allowBuilds:
  cpu-features: false
  esbuild: false
  isolated-vm: false
  koffi: false
  protobufjs: false
  ssh2: false
