# Narrow a run with, say: make test MODULES=. PACKAGES=./runtime/...
MODULES  ?= $(sort $(patsubst %/go.mod,%,$(shell find . \( -name '.?*' -o -name testdata -o -name dist \) -prune -o -name go.mod -print)))
PACKAGES ?= ./...
FUZZTIME ?= 30s

VERSION   ?= $(shell git describe --tags --always)
PLATFORMS ?= $(foreach os,linux darwin windows,$(os)/amd64 $(os)/arm64)
DIST      ?= dist

# One of the peers in bench does not compile for 32 bits.
ifneq ($(filter 386 arm mips mipsle,$(shell go env GOARCH)),)
MODULES := $(filter-out ./bench,$(MODULES))
endif

# each runs a command in every module, and fails at the end if it failed in any.
each = @status=0; for module in $(MODULES); do \
	echo "$$module: $(1)"; (cd "$$module" && $(1)) || status=1; \
	done; exit $$status

.PHONY: help demo test generate check-generated vet lint bench fuzz dist

help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-16s %s\n", $$1, $$2 }' Makefile

demo: ## Generate a parser, and run it on a messy reply.
	go generate ./examples/taskresult
	go run ./examples/taskresult

test: ## Test every module.
	$(call each,go test -timeout 30m $(PACKAGES))

generate: ## Rewrite the generated files.
	$(call each,go generate $(PACKAGES))

check-generated: ## Fail if a generated file is stale.
	$(call each,STRUCTGEN_CHECK=1 go generate $(PACKAGES))

vet: ## Run go vet.
	$(call each,go vet $(PACKAGES))

lint: vet ## Run go vet and golangci-lint, which must be on PATH.
	$(call each,golangci-lint run $(PACKAGES))

bench: ## Measure, and rewrite the figures in docs/performance.md.
	cd bench && go run . -write

fuzz: ## Run every fuzz target for FUZZTIME.
	$(call each,bash '$(CURDIR)/.ci/fuzz' $(FUZZTIME) $(PACKAGES))

dist: ## Build release archives of the last commit, with checksums, in DIST.
	bash .ci/dist '$(DIST)' '$(VERSION)' $(PLATFORMS)
