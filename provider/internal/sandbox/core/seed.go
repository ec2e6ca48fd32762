package core

// seed stores what a new Rancher starts with.
func (s *Server) seed() {
	s.seedStock()
	for _, d := range s.rancher.domains {
		if d.Seed != nil {
			d.Seed(s)
		}
	}
}

// stock is the objects that are the same on all servers that start alike. Nothing changes a stored object in
// place, so those servers share them.
type stock struct {
	birth
	revision int64
	tables   map[tableKey]*table
}

// birth is all that a stock depends on. In fake time, every server starts in the same second.
type birth struct {
	version, timestamp string
	firstLogin         bool
}

func (s *Server) seedStock() {
	ours := birth{s.Options.Version, s.Timestamp(), s.Options.FirstLogin}
	if last := s.rancher.lastStock.Load(); last != nil && last.birth == ours {
		s.revision, s.tables = last.revision, forkTables(last.tables)
		return
	}
	for _, d := range s.rancher.domains {
		if d.Stock != nil {
			d.Stock(s)
		}
	}
	s.rancher.lastStock.Store(&stock{ours, s.revision, forkTables(s.tables)})
}
