package shape

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAMemoRemembersWithinItsRoomAndItsEntries(t *testing.T) {
	const room = 1000
	for size, most := range map[int]int{1: memoEntries, 100: 10, room + 1: 0} {
		m, computed, held := memo[int, int]{room: room, size: func(int, int) int { return size }}, 0, 0
		for key := range 600 {
			for _, key := range []int{key, max(key-1, 0)} { // the new text, and then the old
				require.Equal(t, -key, m.of(key, func() int { computed++; return -key }))
			}
			held = max(held, len(m.known))
		}
		assert.Equal(t, most, held, "entries of size %d", size)
		assert.Equal(t, most > 0, computed == 600, "entries of size %d are computed once, if they fit", size)
	}
}
