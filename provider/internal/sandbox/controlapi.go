package sandbox

import (
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// control serves the controls under /sandbox/ to the holder of [Server.Token]:
//
//	GET    requests, stats, objects, credentials
//	DELETE requests, faults
//	POST   faults (a [Fault]), settle, users/<name>, clock/<duration>, nodes/<cluster> (a list of [Node])
//	PUT or DELETE  holds/<cluster>, finalizers/<name>, agents/<cluster>
//	PUT or DELETE  failures/<cluster>, helm-failures/<release> (with {"message": ...})
func (c *call) control() reply {
	if c.request.Header.Get("Authorization") != "Bearer "+c.Token {
		return c.render(errMustAuthenticate)
	}
	path := slices.Concat(c.path, []string{"", ""})
	route, name := c.method+" "+path[1], strings.Trim(strings.Join(path[2:], "/"), "/")
	if do := c.switches()[route]; do != nil {
		do(name)
		return reply{status: 204}
	}
	r, err := c.controlWithBody(route, name)
	if err != nil {
		return c.render(refuse(400, "BadRequest", "%s: %v", route, err))
	}
	return r
}

func (c *call) switches() map[string]func(name string) {
	message := str(c.body, "message")
	return map[string]func(string){
		"DELETE requests": func(string) { c.ResetRequests() },
		"DELETE faults":   func(string) { c.ClearFaults() },
		"POST settle":     func(string) { c.Settle() },
		"PUT holds":       c.HoldCluster, "DELETE holds": c.ReleaseCluster,
		"PUT finalizers": c.HoldFinalizer, "DELETE finalizers": c.ReleaseFinalizer,
		"PUT agents": c.Connect, "DELETE agents": c.Disconnect,
		"PUT failures": func(name string) { c.FailProvisioning(name, message) }, "DELETE failures": c.ReleaseCluster,
		"PUT helm-failures":    func(name string) { c.FailHelm(name, message) },
		"DELETE helm-failures": func(name string) { c.FailHelm(name, "") },
	}
}

func (c *call) controlWithBody(route, name string) (reply, error) {
	switch route {
	case "GET requests":
		return ok(c.Requests())
	case "GET stats":
		return ok(c.Stats())
	case "GET objects":
		return ok(c.Objects())
	case "GET credentials":
		return ok(c.Credentials())
	case "POST users":
		return created(c.AddUser(name))
	case "POST faults":
		var f Fault
		if err := json.Unmarshal(c.raw, &f); err != nil {
			return reply{}, err
		}
		c.Inject(f)
		return noContent()
	case "POST clock":
		d, err := time.ParseDuration(name)
		c.Advance(d)
		return reply{status: 204}, err
	case "POST nodes":
		var joining []Node
		if err := json.Unmarshal(c.raw, &joining); err != nil {
			return reply{}, err
		}
		return reply{status: 204}, c.RegisterNodes(name, joining...)
	}
	return *errNoPage.reply, nil
}
