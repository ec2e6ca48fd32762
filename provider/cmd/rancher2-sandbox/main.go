// Command rancher2-sandbox runs a stand-in for a Rancher server on loopback, until it is interrupted.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

const greeting = `This is a sandbox, not Rancher. It makes no machines, and forgets everything when it stops.

  URL             %s
  User            admin
  First password  %s
  API token       %s

Its certificate is self-made: set RANCHER_INSECURE=true, or trust the one at /cacerts.
Press Ctrl-C to stop.
`

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "rancher2-sandbox:", err)
		os.Exit(1)
	}
}

func run() error {
	var options sandbox.Options
	flag.StringVar(&options.Addr, "addr", "127.0.0.1:0", "loopback address to listen on")
	flag.StringVar(&options.Version, "version", "v2.15.0", "Rancher release to play, from v2.12, or dev")
	flag.BoolVar(&options.FirstLogin, "first-login", false, "start as a server that nobody has logged in to")
	flag.DurationVar(&options.Latency, "latency", 0, "delay for each request")
	flag.DurationVar(&options.Settle, "settle", 5*time.Millisecond, "time for each step towards readiness or removal")
	flag.IntVar(&options.PageSize, "page-size", 0, "most objects on a page of a list (0 for Rancher's own limits)")
	asJSON := flag.Bool("json", false, "print url, caCert, token and password as one line of JSON")
	flag.Parse()
	if flag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q; see --help", flag.Arg(0))
	}

	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	server, err := sandbox.Start(options)
	if err != nil {
		return err
	}
	defer server.Close()
	if *asJSON {
		err = json.NewEncoder(os.Stdout).Encode(map[string]string{
			"url": server.URL, "caCert": server.CACert, "token": server.Token, "password": server.Password,
		})
	} else {
		_, err = fmt.Fprintf(os.Stdout, greeting, server.URL, server.Password, server.Token)
	}
	if err == nil {
		<-interrupted.Done()
	}
	return err
}
