package providertest

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// Mistake is a slip that a preview catches, beside the valid program that it was made in.
type Mistake struct {
	Name, Kind string
	// Valid passes without a word. Slip is what to change in it.
	Valid, Slip Props
	// Fails or Warns is a part of what the preview says, from the property on.
	Fails, Warns string
	// AsksServer is set if it takes the server to tell.
	AsksServer bool
}

// Catches previews each mistake and its valid twin. A check that asks the server must ask only once, only
// about changed inputs, and be skipped when there is no server.
func (s *Stack) Catches(t *testing.T, mistakes []Mistake) {
	offline := s.With(Props{"apiUrl": Unknown})
	for _, m := range mistakes {
		t.Run(m.Name, func(t *testing.T) {
			wrong := m.Valid.With(m.Slip)
			require.Empty(t, s.verdict(m.Kind, nil, m.Valid), "the valid twin")
			m.isCaught(t, s.verdict(m.Kind, nil, wrong))
			if !m.AsksServer {
				m.isCaught(t, offline.verdict(m.Kind, nil, wrong))
				return
			}
			require.Empty(t, offline.verdict(m.Kind, nil, wrong), "without a server")
			if s.Sandbox != nil {
				s.Sandbox.ResetRequests()
				m.isCaught(t, s.verdict(m.Kind, nil, wrong))
				require.Empty(t, s.With(nil).verdict(m.Kind, wrong, wrong), "with unchanged inputs")
				require.Empty(t, s.Sandbox.Requests(), "a second look, or one at unchanged inputs")
			}
		})
	}
}

type verdict struct{ failures, warnings string }

func (s *Stack) verdict(kind string, old, inputs Props) verdict {
	s.Log.Reset()
	r := &Resource{Kind: kind, Name: "subject", stack: s}
	if _, err := r.check(old.Map(), inputs); err != nil {
		return verdict{failures: err.Error()}
	}
	return verdict{warnings: s.Log.Warnings()}
}

func (m Mistake) isCaught(t *testing.T, v verdict) {
	t.Helper()
	require.NotEmpty(t, m.Fails+m.Warns, "the table says nothing of what is expected")
	require.Equal(t, m.Fails == "", v.failures == "", "whether it is an error: %+v", v)
	require.Contains(t, v.failures, m.Fails)
	require.Contains(t, v.warnings, m.Warns)
}
