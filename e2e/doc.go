// Package e2e tests Evenstep with real parts: a window under Xvfb, a browser and
// a sound server. It is a module of its own, so that users inherit none of its
// imports. .ci/run lists the programs that it needs.
//
// Set EVENSTEP_SHOTS to a folder to keep the screenshots that the tests take.
package e2e
