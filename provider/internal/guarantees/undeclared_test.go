package guarantees

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
)

func TestWhatRancherFillsInIsNotReportedAsUndeclared(t *testing.T) {
	forEachCase(t, func(t *testing.T, c cases.Case) {
		live(t, c, func(l *life) {
			l.mustRun(creating)
			l.Configure(Props{"reportUndeclared": true})

			l.subject.MustRefresh()

			require.NotContains(l.T, l.Log.Warnings(), "not declared in the program")
		})
	})
}
