PYTHON ?= python3
STACK ?= dev
BIN := .venv/bin
READY := .venv/.ready

.PHONY: render test tools try lint snapshots lock

render: $(READY) ## Print the objects of one stack
	@$(BIN)/gangplan render stacks/$(STACK).yaml

test: $(READY) ## Run the tests; those that need a missing program skip
	$(BIN)/pytest $(ARGS)

tools: ## Install the missing programs of the cluster tests, outside the checkout
	@$(PYTHON) scripts/install-tools

try: $(READY) tools ## Run `pulumi up` of one stack on a throw-away local cluster
	@$(BIN)/python -m scripts.try_stack $(STACK)

lint: $(READY) ## Check style and types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

snapshots: $(READY) ## Rewrite the snapshots and the generated pages, to be read in the pull request
	$(BIN)/pytest tests/snapshot tests/docs --snapshot-update

lock: ## Pin the dependencies anew (needs uv)
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		pyproject.toml --output-file requirements.lock

# Set-up talks on standard error, so that `make render > objects.yaml` holds only YAML.
$(READY): pyproject.toml requirements.lock
	@echo "Setting up .venv" >&2
	@$(PYTHON) -m venv .venv >&2
	@$(BIN)/pip install --quiet --constraint requirements.lock --editable '.[dev]' >&2
	@$(BIN)/python -m compileall -q components >&2
	@touch $@
