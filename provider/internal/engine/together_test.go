package engine

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAPanicInOneReadIsAnErrorAndEndsTheOthers(t *testing.T) {
	err := Together(t.Context(),
		func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() },
		func(context.Context) error { panic("out of range") })

	require.ErrorContains(t, err, "this is a bug in the provider: out of range")
}
