package core

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// History returns the revisions of the object with that UID that a watch could still see, oldest first. Each is
// shown as the Norman type of that name shows it, or as Steve does if the name is empty.
func (s *Server) History(uid, normanType string) (views []tree.Object) {
	var shownAs *NormanType
	for _, t := range s.rancher.types {
		if t.Name == normanType {
			shownAs = t
		}
	}
	for key, t := range s.tables {
		for _, e := range t.events {
			switch {
			case tree.Str(e.now, "metadata.uid") != uid:
			case shownAs == nil:
				views = append(views, steveView(key.kind.All(), e.now))
			default:
				views = append(views, (&Call{Server: s, Cluster: key.cluster}).View(shownAs, e.now))
			}
		}
	}
	return views
}
