site_name: hubtail
site_description: Is this network scale-free?
exclude_docs: "*.py"
theme:
  font: false  # The site loads nothing from elsewhere.
  features: [navigation.sections, navigation.footer, content.code.copy]
use_directory_urls: false  # So that it opens from a folder.
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_style: numpy
            docstring_section_style: list
            docstring_options: {warn_unknown_params: false, warn_missing_types: false}
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            show_if_no_docstring: true
            inherited_members: true
            separate_signature: true
            members_order: source
            filters: ["!^_"]
markdown_extensions:
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 3}
nav:
  - Home: index.md
  - Learn:
      - tutorial.md
      - results.md
      - recipes.md
      - referees.md
      - glossary.md
  - Use:
      - input.md
      - graph-files.md
      - figures.md
      - weighted.md
      - growth.md
      - compare.md
      - bins.md
      - corpus.md
      - generators.md
      - migrating.md
      - api.md
      - reference.md
  - Methods:
      - conclusion.md
      - degree-sequences.md
      - broido-clauset.md
      - fitting.md
      - alternatives.md
      - price-test.md
      - tail-index.md
  - Evidence:
      - validation.md
      - validation/conclusion.md
      - validation/weighted.md
      - validation/growth.md
      - validation/compare.md
      - validation/broido-clauset.md
      - validation/fitting.md
      - validation/published-fits.md
      - validation/price-test.md
      - validation/tail-index.md
      - reproduction.md
      - performance.md
  - contributing.md
