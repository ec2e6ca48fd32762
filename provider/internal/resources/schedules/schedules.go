// Package schedules checks cron schedules.
package schedules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/robfig/cron/v3"
)

// Check says what is wrong with a schedule, and what may have been meant.
func Check(schedule string) error {
	if err := parse(schedule); err != nil {
		return fmt.Errorf("%q is not a cron schedule of minute, hour, day, month and weekday, such as \"0 */6 * * *\": %w%s",
			schedule, err, hint(schedule))
	}
	return nil
}

// parse uses the parser of RKE2, K3s and the backup operator.
func parse(schedule string) error {
	if strings.Contains(schedule, "TZ=") && !strings.Contains(schedule, " ") {
		return errors.New("nothing follows the time zone") // the parser would panic
	}
	_, err := cron.ParseStandard(schedule)
	return err
}

// hint mends a schedule that lacks its @ or its last fields, has seconds, or takes 7 for Sunday.
func hint(schedule string) string {
	fields := strings.Fields(schedule)
	padded := append(slices.Clone(fields), "*", "*", "*", "*", "*")
	guesses := [][]string{{"@" + strings.ToLower(strings.TrimPrefix(padded[0], "@"))}, padded[:5]}
	if len(fields) > 5 {
		guesses = [][]string{fields[1:6], fields[:5]}
	} else if padded[4] == "7" {
		guesses = [][]string{append(padded[:4:4], "0")}
	}
	for _, guess := range guesses {
		if text := strings.Join(guess, " "); parse(text) == nil {
			return fmt.Sprintf("; did you mean %q?", text)
		}
	}
	return ""
}
