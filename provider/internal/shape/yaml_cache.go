package shape

import "sync"

// readings spares Check, Diff and the steps of a resource from each parsing the same text, which is nearly all
// that they would cost. It has room for the old, new and live form of the largest text.
var readings = readingCache{room: 8 * MaxYAMLBytes}

// A readingCache forgets everything when it is full. A text is wanted for one operation, and seldom again.
type readingCache struct {
	mu         sync.Mutex
	known      map[yamlSource]reading
	used, room int
}

// readingCost is about what an entry takes besides its two texts.
const readingCost = 1 << 10

func (c *readingCache) of(source yamlSource) reading {
	c.mu.Lock()
	read, found := c.known[source]
	c.mu.Unlock()
	if !found {
		read = source.read()
		c.keep(source, read)
	}
	return read
}

func (c *readingCache) keep(source yamlSource, read reading) {
	c.mu.Lock()
	defer c.mu.Unlock()
	size := len(source.text) + len(read.json) + readingCost
	if size > c.room {
		return
	}
	if c.known == nil || c.used+size > c.room {
		c.known, c.used = map[yamlSource]reading{}, 0
	}
	c.known[source] = read
	c.used += size
}
