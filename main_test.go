package evenstep_test

import (
	"testing"

	"github.com/evenstep/evenstep/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Run(m) }
