title: "Open information extraction for your own text"
description: |
  Annotates your text, adapts the T5 and the rules to it, compares them with the shipped ones, and builds
  an installable pipeline. Run it from this folder:

  ```
  spacy project run all . --vars.text /path/to/your/text.txt
  ```

  [docs/adapting.md](../../docs/adapting.md) describes the variables, the profiles and the results.

vars:
  profile: "default"
  text: "inputs/text.txt"
  labelled: "inputs/labelled.jsonl"
  style: "facts"
  teacher: "best"
  endpoint: "none"
  llm: "none"
  name: "openie"

workflows:
  all: [download, prepare, annotate, train, learn-rules, evaluate, package]
  rules: [download, prepare, annotate, learn-rules, evaluate-rules]
  t5: [download, prepare, annotate, train, evaluate-t5]
  experiments: [download, sweep, compare-training]

commands:
  - name: download
    help: "Fetch the public data sets and verify their checksums"
    script: ["python -m spacy_oie.workflow download ${vars.profile}"]
    outputs: ["runs/${vars.profile}/sources.json"]
    no_skip: true

  - name: prepare
    help: "Split the sentences, and remove those of development and test sets"
    script:
      - "python -m spacy_oie.workflow prepare ${vars.profile} --text '${vars.text}' --labelled '${vars.labelled}' --style ${vars.style}"
    # A dependency that is one variable alone is read wrongly, so each of these ends in "/.".
    deps: ["configs/${vars.profile}.cfg", "runs/${vars.profile}/sources.json", "${vars.text}/.", "${vars.labelled}/."]
    outputs: ["runs/${vars.profile}/prepared"]

  - name: annotate
    help: "Label the sentences with the rules, or with your LLM"
    script:
      - "python -m spacy_oie.workflow annotate ${vars.profile} --teacher '${vars.teacher}' --endpoint '${vars.endpoint}' --llm '${vars.llm}'"
    deps: ["configs/${vars.profile}.cfg", "runs/${vars.profile}/sources.json", "runs/${vars.profile}/prepared"]
    outputs: ["runs/${vars.profile}/annotated"]

  - name: train
    help: "Train the T5: supervised, then in cycles"
    script: ["python -m spacy_oie.workflow train ${vars.profile}"]
    deps: &labels
      - "configs/${vars.profile}.cfg"
      - "runs/${vars.profile}/sources.json"
      - "runs/${vars.profile}/prepared"
      - "runs/${vars.profile}/annotated"
    outputs: ["runs/${vars.profile}/training"]

  - name: learn-rules
    help: "Learn, choose and calibrate the rules"
    script: ["python -m spacy_oie.workflow learn-rules ${vars.profile}"]
    deps: *labels
    outputs: ["runs/${vars.profile}/rules"]

  - name: evaluate
    help: "Compare the shipped and the trained extractors in report.html"
    script: ["python -m spacy_oie.workflow evaluate ${vars.profile}"]
    deps: &trained
      - "configs/${vars.profile}.cfg"
      - "runs/${vars.profile}/sources.json"
      - "runs/${vars.profile}/prepared"
      - "runs/${vars.profile}/annotated"
      - "runs/${vars.profile}/training"
      - "runs/${vars.profile}/rules"
    outputs: ["report.html", "report.json"]

  - name: package
    help: "Build an installable spaCy pipeline with what was trained"
    script: ["python -m spacy_oie.workflow package ${vars.profile} --name ${vars.name}"]
    deps: *trained
    outputs: ["runs/${vars.profile}/package"]

  - name: evaluate-rules
    help: "Compare the rules alone"
    script: ["python -m spacy_oie.workflow evaluate ${vars.profile} --only hypergraph_oie"]
    deps:
      - "configs/${vars.profile}.cfg"
      - "runs/${vars.profile}/sources.json"
      - "runs/${vars.profile}/prepared"
      - "runs/${vars.profile}/annotated"
      - "runs/${vars.profile}/rules"
    outputs: ["report-hypergraph_oie.html"]

  - name: evaluate-t5
    help: "Compare the T5 alone"
    script: ["python -m spacy_oie.workflow evaluate ${vars.profile} --only cycle_oie"]
    deps:
      - "configs/${vars.profile}.cfg"
      - "runs/${vars.profile}/sources.json"
      - "runs/${vars.profile}/prepared"
      - "runs/${vars.profile}/annotated"
      - "runs/${vars.profile}/training"
    outputs: ["report-cycle_oie.html"]

  - name: sweep
    help: "Plot precision against recall over the thesis's settings"
    script: ["python -m spacy_oie sweep --report runs/${vars.profile}/sweep.html"]
    deps: ["runs/${vars.profile}/sources.json"]
    outputs: ["runs/${vars.profile}/sweep.html"]

  - name: compare-training
    help: "Run CycleOIE's comparisons: cycles or supervision, beams or top-p, less data, no pairs"
    script: ["python -m spacy_oie.workflow experiments ${vars.profile}"]
    deps: ["runs/${vars.profile}/sources.json"]
    outputs: ["runs/${vars.profile}/experiments/results.json"]
