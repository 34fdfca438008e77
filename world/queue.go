package world

// forecast is an impact that will happen unless either body turns first.
type forecast struct {
	touch
	a, b             int32 // in solver.movers; the normal points from b to a
	serialA, serialB int32
}

// queue is a binary heap with the earliest forecast first. Package container/heap
// would allocate for each one.
type queue []forecast

func (q *queue) push(f forecast) {
	*q = append(*q, f)
	heap, i := *q, len(*q)-1
	for ; i > 0 && f.rank < heap[(i-1)/2].rank; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = f
}

func (q *queue) pop() forecast {
	heap, n := *q, len(*q)-1
	first, last, i := heap[0], heap[n], 0
	for child := 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && heap[child+1].rank < heap[child].rank {
			child++
		}
		if last.rank <= heap[child].rank {
			break
		}
		heap[i] = heap[child]
	}
	heap[i], *q = last, heap[:n]
	return first
}

// appendEarliest appends the bodies of the next impactBatch forecasts, and leaves the queue as it is.
func (q *queue) appendEarliest(to []int32) []int32 {
	heap := *q
	open := make([]int, min(len(heap), 1), impactBatch+1) // the nodes whose parents are done
	for n := 0; n < impactBatch && len(open) > 0; n++ {
		best := 0
		for k, i := range open {
			if heap[i].rank < heap[open[best]].rank {
				best = k
			}
		}
		i := open[best]
		to = append(to, heap[i].a, heap[i].b)
		open[best], open = open[len(open)-1], open[:len(open)-1]
		for child := 2*i + 1; child < min(2*i+3, len(heap)); child++ {
			open = append(open, child)
		}
	}
	return to
}
