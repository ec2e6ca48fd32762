package shape

import (
	"slices"
	"sync"
)

// A memo remembers results, and forgets the oldest when it is full: each is wanted for one operation, and seldom again.
type memo[K comparable, V any] struct {
	// room bounds the sum of the entries' sizes.
	room int
	size func(K, V) int

	mu    sync.Mutex
	known map[K]V
	order []K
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
	if _, found := m.known[key]; found || size > m.room {
		return
	}
	for len(m.order) == memoEntries || m.used+size > m.room {
		oldest := m.order[0]
		m.used -= m.size(oldest, m.known[oldest])
		delete(m.known, oldest)
		m.order = slices.Delete(m.order, 0, 1)
	}
	if m.known == nil {
		m.known = map[K]V{}
	}
	m.known[key], m.order = value, append(m.order, key)
	m.used += size
}
