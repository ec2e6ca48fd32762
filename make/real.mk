# The tests on real Kubernetes and real Helm. They carry the build tag `real`, so `make test` leaves them out.

# Rancher 2.15 runs Helm 4, and earlier releases Helm 3. After changing a pin, run `make clean`.
REAL_PROGRAMS := $(addprefix $(TOOLS)/,etcd kube-apiserver helm3 helm4)

comma := ,

.PHONY: real-programs test-real

real-programs: $(REAL_PROGRAMS)

$(TOOLS)/etcd:
	$(call conda-tool,etcd=3.4.16,etcd)

$(TOOLS)/kube-apiserver:
	$(call conda-tool,kubernetes-server=1.34.3,kube-{controller-manager$(comma)apiserver})

$(TOOLS)/helm3:
	$(call conda-tool,kubernetes-helm=3.19.0,helm,helm3)

$(TOOLS)/helm4:
	$(call conda-tool,kubernetes-helm=4.2.0,helm,helm4)

test-real: real-programs $(GOTESTSUM) ## Run the tests on real Kubernetes and Helm, or those that RUN matches. Needs micromamba
	$(GOTESTSUM) --format pkgname -- $(TEST_FLAGS) -tags real -parallel 4 -run '$(RUN)' ./provider/internal/realtest $(ARGS)
