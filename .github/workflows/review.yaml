# Checks each stack, verifies its snapshot, and says in a comment what the pull request changes in it.
#
# The jobs that run the pull request's code can only read. The job that can write runs none of that code, and takes
# each comment from a file, so that no text of the pull request reaches a shell.
name: Review

on: pull_request

permissions: {}

concurrency:
  group: review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    env:
      STACKS: dev staging prod
    steps:
      - uses: actions/checkout@v4
        with:
          # HEAD is the pull request merged into its base branch, so HEAD^1 is what it would change.
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements.lock
      - name: Install gangplan
        id: install
        run: make .venv/.ready
      - name: Check the stacks
        run: |
          status=0
          for stack in $STACKS; do
            .venv/bin/gangplan check "stacks/$stack.yaml" --format github || status=$?
          done
          exit "$status"
      - name: Verify the snapshots
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: make test ARGS=tests/snapshot
      - name: Describe the changes
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: |
          mkdir -p "$RUNNER_TEMP/diffs"
          status=0
          for stack in $STACKS; do
            file="$RUNNER_TEMP/diffs/$stack.md"
            printf '## Scheduling in %s\n\n' "$stack" > "$file"
            if ! .venv/bin/gangplan diff "stacks/$stack.yaml" --base 'HEAD^1' --format markdown >> "$file"; then
              echo "The stack could not be compared. The workflow's log says why." >> "$file"
              status=1
            fi
            cat "$file" >> "$GITHUB_STEP_SUMMARY"
            echo >> "$GITHUB_STEP_SUMMARY"
          done
          exit "$status"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        with:
          name: diffs
          path: ${{ runner.temp }}/diffs
          overwrite: true
          retention-days: 1

  comment:
    needs: review
    # A fork's token cannot write, so its reviewers read the same text in the run's summary.
    if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: diffs
      - name: Post or update one comment for each stack
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          ISSUES: repos/${{ github.repository }}/issues
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          gh api --paginate "$ISSUES/$NUMBER/comments" > comments.json
          for file in ./*.md; do
            stack=$(basename "$file" .md)
            [[ $stack =~ ^[a-z0-9-]+$ ]] || continue
            marker="<!-- gangplan diff: $stack -->"
            id=$(jq --slurp --arg marker "$marker" '
              first(add[] | select(.user.login == "github-actions[bot]" and (.body | startswith($marker))) | .id)
            ' comments.json)
            { echo "$marker"; cat "$file"; } > body.txt
            if [[ -n $id ]]; then
              gh api --silent --method PATCH "$ISSUES/comments/$id" --field body=@body.txt
            elif ! grep --quiet --line-regexp --fixed-strings '**No changes.**' "$file"; then
              gh api --silent --method POST "$ISSUES/$NUMBER/comments" --field body=@body.txt
            fi
          done
