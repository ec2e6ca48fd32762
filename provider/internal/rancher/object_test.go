package rancher

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGettersGiveZeroForWhatIsAbsentOrOfAnotherType(t *testing.T) {
	for _, o := range []Object{nil, {}, {"a": "text"}, {"a": map[string]any{"b": nil}}, {"a": []any{"b"}}} {
		assert.Nil(t, o.Get("a", "b"))
		assert.Empty(t, o.String("a", "b"))
		assert.False(t, o.Bool("a", "b"))
		assert.Zero(t, o.Int("a", "b"))
		assert.Nil(t, o.Map("a", "b"))
		assert.Nil(t, o.List("a", "b"))
		assert.Nil(t, o.Strings("a", "b"))
		assert.Nil(t, o.Condition("Ready"))
		assert.NotPanics(t, func() { o.Delete("a", "b", "c"); o.Set(1, "x"); o.Set(1); o.Delete() })
	}
	assert.Nil(t, Object(nil).Clone())
}

func TestSetMakesParentsAndStoresPlainJSON(t *testing.T) {
	o := Object{"spec": "in the way"}
	o.Set(Object{"on": true}, "spec", "config")
	o.Set([]Object{{"name": "cp"}}, "spec", "pools")
	o.Set([]string{"a"}, "verbs")
	o.Set(map[string]string{"k": "v"}, "labels")
	o.Set(3, "size")
	o.Set(2.5, "ratio")

	assert.Equal(t, Object{
		"spec":  map[string]any{"config": map[string]any{"on": true}, "pools": []any{map[string]any{"name": "cp"}}},
		"verbs": []any{"a"}, "labels": map[string]any{"k": "v"}, "size": int64(3), "ratio": 2.5,
	}, o)
	assert.True(t, o.Bool("spec", "config", "on"))
	assert.Equal(t, []string{"a"}, o.Strings("verbs"))
	assert.Equal(t, []int64{3, 2}, []int64{o.Int("size"), o.Int("ratio")})
}

func TestMapAndListShareStorageButACloneDoesNot(t *testing.T) {
	o := Object{"spec": map[string]any{"old": "x", "pools": []any{map[string]any{"name": "cp"}}}}
	before := o.Clone()

	o.Map("spec").Delete("old")
	o.List("spec", "pools")[0].Set("work", "name")

	assert.Equal(t, Object{"spec": map[string]any{"pools": []any{map[string]any{"name": "work"}}}}, o)
	assert.Equal(t, Object{"spec": map[string]any{"old": "x", "pools": []any{map[string]any{"name": "cp"}}}}, before)
}

func TestConditionIsFoundOnKubernetesAndNormanObjects(t *testing.T) {
	conditions := []any{map[string]any{"type": "Updated"}, map[string]any{"type": "Ready", "status": "True"}}
	for _, o := range []Object{{"conditions": conditions}, {"status": map[string]any{"conditions": conditions}}} {
		assert.Equal(t, "True", o.Condition("Ready").String("status"))
		assert.Nil(t, o.Condition("Connected"))
	}
}
