package manifests_test

import "github.com/pulumi/pulumi-rancher2/provider/internal/providertest"

type Props = providertest.Props
