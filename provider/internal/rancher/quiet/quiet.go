// Package quiet turns off norman's debug output, which would break the plugin's handshake on
// standard output and print credentials.
//
// norman reads its switch and prints while it is being initialised, so the switch must be gone
// by then. Go initialises packages in the order of their import paths once their imports are
// ready: this one sorts before norman's, and must import nothing but os.
package quiet

import "os"

func init() {
	_ = os.Unsetenv("RANCHER_CLIENT_DEBUG")
}
