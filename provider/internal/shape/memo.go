package shape

import "sync"

// A memo remembers results, and forgets them all when it is full: each is wanted for one operation, and seldom again.
type memo[K comparable, V any] struct {
	// room bounds the sum of the entries' sizes.
	room int
	size func(K, V) int

	mu    sync.Mutex
	known map[K]V
	used  int
}

// memoEntries is more than the operations that run at once need, and keeps a large stack from filling the room.
const memoEntries = 256

func (m *memo[K, V]) of(key K, compute func() V) V {
	m.mu.Lock()
	value, found := m.known[key]
	m.mu.Unlock()
	if !found {
		value = compute()
		m.keep(key, value)
	}
	return value
}

func (m *memo[K, V]) keep(key K, value V) {
	m.mu.Lock()
	defer m.mu.Unlock()
	size := m.size(key, value)
	if size > m.room {
		return
	}
	if m.known == nil || len(m.known) == memoEntries || m.used+size > m.room {
		m.known, m.used = map[K]V{}, 0
	}
	m.known[key] = value
	m.used += size
}
