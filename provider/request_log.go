package provider

import (
	"fmt"
	"log/slog"
	"os"
)

// requestLog opens the file that RANCHER_LOG names, if it is set. It appends, since each provider of a stack
// is a process of its own. The file stays open until the plugin ends.
func requestLog() (*slog.Logger, error) {
	path := os.Getenv("RANCHER_LOG")
	if path == "" {
		return nil, nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("RANCHER_LOG: %w", err)
	}
	return slog.New(slog.NewTextHandler(file, &slog.HandlerOptions{ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr {
		if attr.Key == slog.LevelKey || attr.Key == slog.MessageKey {
			return slog.Attr{} // the same in every line
		}
		return attr
	}})), nil
}
