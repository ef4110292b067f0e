# Needs only Python 3.11+ and make: uv is installed into .tools, and everything else from uv.lock.
PYTHON ?= python3
UV_VERSION := 0.14.0
UV := .tools/bin/uv
BIN := .venv/bin
# The tests start hundreds of processes, and each would compile every module again.
unexport PYTHONDONTWRITEBYTECODE
JS := service/daymarch_service/javascript
NODE_TOOLS := node_modules/.package-lock.json

.PHONY: run test test-long test-node test-install test-faults test-browser test-firefox test-schema test-clients bench
.PHONY: check check-js npm-package generated install

run: install  ## Migrate, print a link to the page, and serve. ARGS go to `daymarch serve`.
	$(BIN)/daymarch serve --link $(ARGS)

test: install  ## The tests, on SQLite and on Postgres. ARGS go to pytest.
	$(BIN)/pytest -n auto --dist loadgroup $(or $(ARGS),--every-rule)

test-long: install  ## The tests that start many servers or read whole stored games.
	$(BIN)/pytest -n auto --dist loadgroup -m long

test-node: install $(NODE_TOOLS)  ## The JavaScript client and the integrations. Needs Node.
	$(BIN)/pytest -m node

test-install: install  ## The README from a fresh clone, a wheel and a git URL, of the last commit.
	$(BIN)/pytest -m install

test-faults: install  ## Kill servers and restart Postgres under load.
	$(BIN)/pytest -m faults

test-browser: install  ## The companion page and /docs. Needs Chromium.
	$(BIN)/pytest -m browser

# Later Playwrights send a command that Firefox ESR 153 does not know.
test-firefox: install  ## The companion page in Firefox, over plain HTTP. Needs firefox-esr.
	FIREFOX=$(or $(FIREFOX),firefox-esr) $(UV) run --locked --quiet --with playwright==1.58.0 \
		python -m pytest -n 2 --dist loadfile -m browser tests/companion $(ARGS)

test-schema: install  ## schemathesis, against a real server.
	$(BIN)/pytest -m schema

test-clients: install  ## Generate the clients, and play through Python's and TypeScript's. Needs Node and Java.
	$(BIN)/pytest -m clients

BENCH ?= dice wire commands large maps packs storage streams webhooks forecast stalls
bench: install  ## The figures in docs/speed.md. Needs Linux and Postgres's server programs.
	for each in $(BENCH); do $(UV) run --locked --quiet --group bench python -m bench.$$each || exit; done

check: install  ## Lint, types, layers, migrations, and that the generated files are current.
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	data=$$(mktemp -d) && trap 'rm -r "$$data"' EXIT && export DAYMARCH_DATA_DIR=$$data DATABASE_URL= \
		&& $(BIN)/daymarch migrate && $(BIN)/alembic check
	$(BIN)/python -m tools.generate --check

check-js: $(NODE_TOOLS)  ## Lint and types of the JavaScript. Needs Node.
	npx eslint
	npx tsc --project $(JS)/client
	npx tsc --project $(JS)/foundry
	npx tsc --project service/daymarch_service/companion

DIST ?= dist
npm-package: $(NODE_TOOLS)  ## Pack the JavaScript client, with its types, into DIST. Needs Node.
	mkdir -p $(DIST) && npm pack --silent --pack-destination $(DIST) ./$(JS)/client
	rm -r $(JS)/client/dist

generated: install  ## Rewrite openapi/openapi.json and the ruleset pages under docs/.
	$(BIN)/python -m tools.generate

# The generators, each writing to $(CLIENTS)/generated/<language>. Their settings are in $(CLIENTS).
CLIENTS := openapi/clients
SPEC ?= openapi/openapi.json
GENERATE := $(UV) run --quiet --locked --python $(PYTHON) --project $(CLIENTS)
openapi-generator = rm -rf $(CLIENTS)/generated/$1 && JAVA_OPTS=-Dlog.level=warn $(GENERATE) \
	openapi-generator-cli generate --input-spec $(SPEC) --config $(CLIENTS)/$1.yaml \
	--output $(CLIENTS)/generated/$1 --global-property apiTests=false,modelTests=false
.PHONY: clients client-python client-typescript client-kotlin client-swift client-dart

clients: client-python client-typescript client-kotlin client-swift client-dart  ## Needs Node and Java.

client-python: | $(UV)
	rm -rf $(CLIENTS)/generated/python && mkdir -p $(CLIENTS)/generated
	$(GENERATE) openapi-python-client generate --fail-on-warning --meta uv --path $(SPEC) \
		--config $(CLIENTS)/python.yaml --output-path $(CLIENTS)/generated/python

client-typescript: $(CLIENTS)/node_modules/.package-lock.json
	$(CLIENTS)/node_modules/.bin/openapi-typescript $(SPEC) --default-non-nullable=false \
		--output $(CLIENTS)/generated/typescript/daymarch.d.ts

# As generated, it sends null for each field left unset, and throws on a `kind` that it does not know.
KOTLIN := $(CLIENTS)/generated/kotlin/src/main/kotlin/daymarch/client
OTHER_KIND := s/throw SerializationException\("Unknown (Order|Activity|Question) kind.*/\1.OtherWrapper(decoder.json.decodeFromJsonElement(Other\1.serializer(), element))/
client-kotlin: | $(UV)
	$(call openapi-generator,kotlin)
	cd $(KOTLIN) && sed -i.old 's/encodeDefaults = true/encodeDefaults = false/' infrastructure/Serializer.kt \
		&& sed -E -i.old -e '$(OTHER_KIND)' -e '/"kind"\] = .*"other"/d' \
			models/Order.kt models/Activity.kt models/Question.kt && rm */*.old \
		&& grep -q 'encodeDefaults = false' infrastructure/Serializer.kt && ! grep -q 'Unknown Order' models/Order.kt

client-swift client-dart: client-%: | $(UV)
	$(call openapi-generator,$*)

$(CLIENTS)/node_modules/.package-lock.json: $(CLIENTS)/package-lock.json
	npm ci --prefix $(CLIENTS) --no-audit --no-fund

$(NODE_TOOLS): package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

install: .venv/.installed

.venv/.installed: uv.lock pyproject.toml | $(UV)
	$(UV) sync --locked --quiet --python $(PYTHON)
	@# A worker imports it in mid-game, which is no time to compile it.
	$(BIN)/python -c "import networkx"
	touch $@

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check uv==$(UV_VERSION)
