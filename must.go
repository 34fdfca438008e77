package evenstep

// Must returns value, and panics if err is not nil. It is for constructors whose
// arguments are constants:
//
//	spawn := evenstep.Must(evenstep.NewRepeatingTimer(time.Second))
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
