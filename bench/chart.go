package main

import (
	_ "embed"
	"html/template"
	"io"
)

//go:embed chart.svg.tmpl
var chartSource string

var chartTemplate = template.Must(template.New("chart").Parse(chartSource))

// The layout in pixels; the template has the fixed parts.
const (
	panelWidth, panelHeight = 410, 160
	barPitch, longestBar    = 20, 200
)

type chart []panel

type panel struct {
	Title string
	X, Y  int
	Bars  []bar
}

type bar struct {
	Name, Label string
	Validates   bool
	Ours        bool
	Y, Width    int
	speed       float64
}

// chart has a panel for each workload and one for their mean, all to one scale.
func (r results) chart() chart {
	panels := chart{r.panel("Geometric mean", workloads...)}
	for _, w := range workloads {
		panels = append(panels, r.panel(w.title, w))
	}
	top := 0.0
	for _, p := range panels {
		for _, b := range p.Bars {
			top = max(top, b.speed)
		}
	}
	for i := range panels {
		p := &panels[i]
		p.X, p.Y = i%2*panelWidth, i/2*panelHeight
		for j := range p.Bars {
			p.Bars[j].Y, p.Bars[j].Width = j*barPitch, max(1, int(p.Bars[j].speed/top*longestBar))
		}
	}
	return panels
}

func (r results) panel(title string, shown ...parseWorkload) panel {
	newBar := func(name string, contenders ...string) bar {
		var speeds []float64
		for _, w := range shown {
			for _, form := range cleanForms {
				speeds = append(speeds, r.lead(w, form, plainPeers...)/r.lead(w, form, contenders...))
			}
		}
		speed := geometricMean(speeds)
		return bar{Name: name, Label: times(speed), Ours: name == ours, Validates: len(contenders) > 1, speed: speed}
	}
	p := panel{Title: title, Bars: []bar{newBar(ours, ours)}}
	for _, peer := range plainPeers {
		p.Bars = append(p.Bars, newBar(peer, peer))
	}
	p.Bars = append(p.Bars, newBar("fastest+santhosh", validatingPeers...))
	return p
}

func (c chart) writeSVG(w io.Writer) error { return chartTemplate.Execute(w, c) }
