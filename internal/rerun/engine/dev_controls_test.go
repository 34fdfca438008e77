package engine

import "testing"

func TestOnlyAWarningThatIsShownCanBeConfirmed(t *testing.T) {
	var c devControls
	c.tell("other news")
	if c.confirm("sure?") || c.news != "sure?" {
		t.Fatalf("the first press was enough, or it showed %q", c.news)
	}
	c.newsAt = c.newsAt.Add(-newsTime)
	if c.confirm("sure?") {
		t.Error("a press confirmed a warning that had gone")
	}
	if !c.confirm("sure?") {
		t.Error("a second press was not enough")
	}
}
