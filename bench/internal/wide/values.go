package wide

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/structgen/structgen/bench/internal/workload"
)

// listOf draws about size bytes of items, and wraps them in their root.
func listOf[Item, Root any](size int, draw workload.Source[Item], wrap func([]Item) Root) workload.Source[Root] {
	return func(r *rand.Rand) Root { return wrap(workload.Fill(r, size, draw)) }
}

func phrase(r *rand.Rand) string { return workload.Words(r, 3, 12) }

// PlanOf draws a plan of about size bytes.
func PlanOf(size int) workload.Source[Plan] {
	return listOf(size, func(r *rand.Rand) Step {
		return workload.Pick[Step](r,
			Search{"search", phrase(r), workload.Between(r, 1, 50)},
			Edit{"edit", workload.Path(r), phrase(r), phrase(r)},
			Run{"run", workload.Word(r), workload.List(r, 1, 5, workload.Word)})
	}, func(steps []Step) Plan { return Plan{steps} })
}

// BlocksOf draws about size bytes of blocks.
func BlocksOf(size int) workload.Source[Blocks] {
	return listOf(size, func(r *rand.Rand) Block {
		return workload.Pick[Block](r,
			Paragraph{workload.Words(r, 8, 25)},
			Image{workload.Word(r) + ".png", phrase(r), workload.Between(r, 100, 2000)},
			Bullets{workload.Word(r), workload.List(r, 1, 4, phrase)})
	}, func(blocks []Block) Blocks { return Blocks{blocks} })
}

// FiltersOf draws about size bytes of filters, each nested six deep.
func FiltersOf(size int) workload.Source[Filters] {
	return listOf(size, func(r *rand.Rand) Filter {
		equals := func() Filter { return Equals{"equals", workload.Word(r), workload.Words(r, 1, 3)} }
		filter := equals()
		for range 5 {
			filter = workload.Pick[Filter](r, Not{"not", filter}, And{"and", []Filter{equals(), filter}})
		}
		return filter
	}, func(filters []Filter) Filters { return Filters{filters} })
}

// ScoresOf draws a map of about size bytes.
func ScoresOf(size int) workload.Source[Scores] {
	const entrySize = 19
	return func(r *rand.Rand) Scores {
		scores := map[string]float64{}
		for len(scores) < size/entrySize {
			scores[fmt.Sprintf("%s-%d", workload.Word(r), r.IntN(10_000))] = workload.Decimal(r, 1, 3)
		}
		return Scores{scores}
	}
}

// VotesOf draws about size bytes of votes.
func VotesOf(size int) workload.Source[Votes] {
	return listOf(size, func(r *rand.Rand) Vote {
		return Vote{workload.DrawCategory(r), workload.DrawSeverity(r)}
	}, func(votes []Vote) Votes { return Votes{votes} })
}

// PartsOf draws about size bytes of parts.
func PartsOf(size int) workload.Source[Parts] {
	return listOf(size, func(r *rand.Rand) Part {
		return Part{
			Code:    fmt.Sprintf("%c%c%c-%04d", 'A'+r.IntN(26), 'A'+r.IntN(26), 'A'+r.IntN(26), r.IntN(10_000)),
			Slug:    strings.Join(workload.List(r, 1, 4, workload.Word), "-"),
			Version: fmt.Sprintf("v%d.%d.%d", r.IntN(5), r.IntN(30), r.IntN(12)),
		}
	}, func(parts []Part) Parts { return Parts{parts} })
}

// ContactsOf draws about size bytes of contacts.
func ContactsOf(size int) workload.Source[Contacts] {
	return listOf(size, func(r *rand.Rand) Contact {
		return Contact{
			ID:      fmt.Sprintf("%08x-%04x-4%03x-a%03x-%012x", r.Uint32(), r.IntN(1<<16), r.IntN(1<<12), r.IntN(1<<12), r.Int64N(1<<48)),
			Email:   fmt.Sprintf("%s.%s@example.com", workload.Word(r), workload.Word(r)),
			Site:    fmt.Sprintf("https://example.com/%s?page=%d", workload.Word(r), r.IntN(100)),
			Created: time.Unix(1_700_000_000+r.Int64N(1e8), 0).UTC(),
		}
	}, func(contacts []Contact) Contacts { return Contacts{contacts} })
}

// OrdersOf draws about size bytes of orders.
func OrdersOf(size int) workload.Source[Orders] {
	return listOf(size, func(r *rand.Rand) Order {
		return Order{
			Item:    phrase(r),
			Express: r.IntN(2) == 0,
			Weight:  workload.Decimal(r, 30, 2),
			Labels:  append(workload.List(r, 0, 3, workload.Word), "paid"),
		}
	}, func(orders []Order) Orders { return Orders{Orders: orders} })
}
