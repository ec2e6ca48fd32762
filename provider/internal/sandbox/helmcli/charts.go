package helmcli

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/Masterminds/semver/v3"
	"sigs.k8s.io/yaml"
)

// versionsKey lists in a Chart.yaml the older versions that the same files are also offered as.
const versionsKey = "olderVersions"

// Chart is one version of a chart.
type Chart struct {
	Name, Version string
	// Metadata is its Chart.yaml, and Values its values.yaml.
	Metadata, Values map[string]any

	files fs.FS
}

// Charts is a repository. Each chart's newest version comes first.
type Charts []Chart

// ReadCharts reads a folder that holds a folder for each chart.
func ReadCharts(folder fs.FS) (all Charts, err error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		chart := Chart{Name: entry.Name()}
		if chart.files, err = fs.Sub(folder, chart.Name); err != nil {
			return nil, err
		}
		if err := errors.Join(chart.read("Chart.yaml", &chart.Metadata), chart.read("values.yaml", &chart.Values)); err != nil {
			return nil, fmt.Errorf("chart %s: %w", chart.Name, err)
		}
		older, _ := chart.Metadata[versionsKey].([]any)
		delete(chart.Metadata, versionsKey)
		for _, version := range slices.Insert(older, 0, chart.Metadata["version"]) {
			chart.Version, chart.Metadata = fmt.Sprint(version), maps.Clone(chart.Metadata)
			chart.Metadata["version"] = chart.Version
			all = append(all, chart)
		}
	}
	return all, nil
}

func (c Chart) read(name string, into *map[string]any) error {
	text, err := fs.ReadFile(c.files, name)
	return cmp.Or(err, yaml.Unmarshal(text, into))
}

// Find returns the newest version in a range. An empty range means any.
func (all Charts) Find(name, version string) (Chart, error) {
	wanted, err := semver.NewConstraint(cmp.Or(version, "*"))
	for _, chart := range all {
		if err == nil && chart.Name == name && wanted.Check(semver.MustParse(chart.Version)) {
			return chart, nil
		}
	}
	return Chart{}, fmt.Errorf("no chart version found for %s-%s", name, version)
}

// annotated returns the chart with these annotations added to its Chart.yaml.
func (c Chart) annotated(added map[string]string) Chart {
	annotations := map[string]any{}
	own, _ := c.Metadata["annotations"].(map[string]any)
	maps.Copy(annotations, own)
	for key, value := range added {
		annotations[key] = value
	}
	c.Metadata = maps.Clone(c.Metadata)
	c.Metadata["annotations"] = annotations
	return c
}

// pack makes the archive of a chart that was read from files.
func (c Chart) pack() ([]byte, error) {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	err := fs.WalkDir(c.files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(c.files, name)
		if name == "Chart.yaml" {
			content, err = yaml.Marshal(c.Metadata)
		}
		if err := cmp.Or(err, files.WriteHeader(&tar.Header{Name: c.Name + "/" + name, Mode: 0o644, Size: int64(len(content))})); err != nil {
			return err
		}
		_, err = files.Write(content)
		return err
	})
	err = errors.Join(err, files.Close(), zipped.Close())
	return archive.Bytes(), err
}
