package providertest

import (
	"strings"
	"sync"
)

// Log is what the provider has shown to the user.
type Log struct {
	mu            sync.Mutex
	all, warnings []string
}

// All returns every status message and warning, one a line.
func (l *Log) All() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Join(l.all, "\n")
}

// Last returns the latest message, which Pulumi repeats beside the result when it has no terminal.
func (l *Log) Last() string {
	all := l.All()
	return all[strings.LastIndex(all, "\n")+1:]
}

// Warnings returns the warnings, one a line.
func (l *Log) Warnings() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Join(l.warnings, "\n")
}

// Reset forgets the messages so far.
func (l *Log) Reset() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.all, l.warnings = nil, nil
}

// InfoStatus implements protocol.Log.
func (l *Log) InfoStatus(message string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.all = append(l.all, message)
}

// Warning implements protocol.Log.
func (l *Log) Warning(message string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.all, l.warnings = append(l.all, message), append(l.warnings, message)
}
