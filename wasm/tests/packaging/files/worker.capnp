using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (services = [(name = "quickstart", worker = (
  compatibilityDate = "2025-01-01",
  modules = [
    (name = "worker.js", esModule = embed "worker/worker.js"),
    (name = "WASM", wasm = embed "worker/WASM"),
  ],
))]);
