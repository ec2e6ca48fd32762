// Package patches is for resources that set some fields of an object which they did not make, and give them back.
package patches

import (
	"crypto/rand"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Loan is embedded by the state of such a resource.
type Loan struct {
	// EarlierValues are what a delete gives back: the JSON that each field held, by its JSON pointer. It is empty
	// for a field that was not there.
	EarlierValues map[string]string `pulumi:"earlierValues" provider:"secret" wire:"-,volatile"`
	// UID is that of the object which held those values.
	UID string `pulumi:"uid" wire:"-,volatile"`
}

// NewID tells a resource from others that patch the same object.
func NewID(object string) string { return object + "#" + strings.ToLower(rand.Text()[:7]) }

// Notice follows each reading of the object. One that was made again is owed nothing, but for the fields in which
// it has the declared values, as a restored one does.
func (l *Loan) Notice(live, declared rancher.Object) {
	if l.UID != live.UID() {
		l.keep(func(path []string) bool {
			return declared.Map(path...) != nil && live.Map(path...) != nil || reflect.DeepEqual(live.Get(path...), declared.Get(path...))
		})
	}
	l.UID = live.UID()
}

// Settle follows a write that has worked, and so has given back what is no longer declared.
func (l *Loan) Settle(declared rancher.Object) {
	l.keep(func(path []string) bool { return declares(declared, path) })
}

func (l *Loan) keep(owed func(path []string) bool) {
	l.EarlierValues = maps.Clone(l.EarlierValues)
	maps.DeleteFunc(l.EarlierValues, func(at, _ string) bool { return !owed(pathOf(at)) })
}

// Rewrite is a ToWire step. It makes desired differ from live in two ways only: the declared fields keep their
// desired values, and those that are no longer declared get their earlier ones.
func (l *Loan) Rewrite(by Holder, live, declared, desired rancher.Object) error {
	result, earlier := live.Clone(), map[string]string{}
	maps.Copy(earlier, l.EarlierValues)
	for _, at := range slices.Backward(slices.Sorted(maps.Keys(earlier))) { // a field before the block that holds it
		if path := pathOf(at); !declares(declared, path) && by.release(live, at) {
			if err := giveBack(result, path, earlier[at]); err != nil {
				return fmt.Errorf("earlierValues: %s: %w", at, err)
			}
		}
	}
	for _, path := range pathsIn(declared, nil) {
		isBlock, at := declared.Map(path...) != nil, pointer(path)
		if isBlock && result.Map(path...) != nil {
			continue
		}
		if _, noted := earlier[at]; !noted {
			text, err := textOf(result.Get(path...))
			if err != nil {
				return err
			}
			earlier[at] = text
		}
		by.hold(live, at)
		switch value := desired.Get(path...); {
		case isBlock:
			result.Set(map[string]any{}, path...)
		case value == nil:
			result.Delete(path...)
		default:
			result.Set(value, path...)
		}
	}
	l.EarlierValues = earlier
	clear(desired)
	maps.Copy(desired, result)
	return nil
}

func textOf(value any) (string, error) {
	if value == nil {
		return "", nil
	}
	text, err := json.Marshal(value)
	return string(text), err
}

func giveBack(object rancher.Object, path []string, text string) error {
	if text == "" {
		if len(object.Map(path...)) == 0 { // a block stays for what others have put in it
			object.Delete(path...)
		}
		return nil
	}
	var value any
	err := json.Unmarshal([]byte(text), &value)
	object.Set(value, path...)
	return err
}
