package shape

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
)

// maxQuantityLength is far above any real quantity, and keeps the parser from doing big arithmetic.
const maxQuantityLength = 40

func quantityMeaning(text string) (any, error) {
	if text = strings.TrimSpace(text); len(text) > maxQuantityLength {
		return nil, fmt.Errorf("a quantity has at most %d characters", maxQuantityLength)
	}
	quantity, err := resource.ParseQuantity(text)
	if err != nil {
		return nil, fmt.Errorf("%q is not a quantity such as 500m, 2 or 4Gi%s", text, quantityHint(text))
	}
	digits, exponent := quantity.AsCanonicalBytes(nil)
	return fmt.Sprintf("%se%d", digits, exponent), nil
}

// quantityHint mends the commonest slip, a unit of bytes such as GB or GiB.
func quantityHint(text string) string {
	mended := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(strings.ReplaceAll(text, " ", "")), "B"), "I") + "i"
	if _, err := resource.ParseQuantity(mended); err != nil {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", mended)
}

func trimmedOrAbsent(text string) any {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	return text
}

func intOrString(text string) any {
	if n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64); err == nil {
		return n
	}
	return trimmedOrAbsent(text)
}

func durationMeaning(text string) (any, error) {
	duration, err := time.ParseDuration(strings.TrimSpace(text))
	if err != nil {
		return nil, fmt.Errorf("%q is not a duration such as 90s, 5m or 24h", text)
	}
	return duration, nil
}

func secondsToDuration(value any) (time.Duration, error) {
	duration, err := time.ParseDuration(fmt.Sprint(value, "s"))
	if err != nil {
		return 0, errors.New("is too many seconds: the most is about 290 years")
	}
	return duration, nil
}

func encodeSeconds(value any) (any, error) {
	duration, err := secondsToDuration(value)
	return duration.String(), err
}

func decodeSeconds(wire any) any {
	duration, err := time.ParseDuration(fmt.Sprint(wire))
	if err != nil {
		return wire
	}
	return int64(duration / time.Second)
}

func encodeMillis(value any) (any, error) {
	duration, err := secondsToDuration(value)
	return duration.Milliseconds(), err
}

func decodeMillis(wire any) any {
	if millis, ok := wire.(int64); ok {
		return millis / 1000
	}
	return wire
}
