# The JavaScript stores, which are built into the npm package, and the MCP server.

CHECKS += test-js-stores
HOST_CHECKS += test-mcp

MCP := wasm/examples/mcp

.PHONY: mcp test-mcp

wasm/dist/node.js: $(wildcard wasm/stores/*.*)

# ESLint reads the server's types.
lint-js: mcp

mcp: $(MCP)/dist/main.js

$(MCP)/dist/main.js: wasm/dist/node.js $(MCP)/node_modules/.package-lock.json $(wildcard $(MCP)/src/*)
	cd wasm && npx tsc -p examples/mcp
	chmod +x $@

$(MCP)/node_modules/.package-lock.json: $(MCP)/package-lock.json
	cd $(MCP) && npm ci --no-audit --no-fund

test-js-stores: wasm-package chromium
	cd wasm && node --test stores/tests/*.test.mjs

test-mcp: mcp hosts
	cd $(MCP) && HANDFAST_BIN=$(TARGET)/debug node --test --test-reporter=spec tests/*.test.mjs
