# Runs each frozen study once, commits its ledger and results, and posts its verdicts.
# Set the repository variables ASSAY_GIT_URL and ASSAY_GIT_REF to the Assay that you trust.
name: Assay

on:
  push:
    branches: ["**"]
  workflow_dispatch:

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  studies:
    # Each branch has its own copy of a ledger, so only one branch may run studies.
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    permissions:
      contents: write
    concurrency:
      group: assay
      cancel-in-progress: false
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # a row's standing depends on the history
          persist-credentials: false

      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"

      - name: Get Assay
        id: assay
        env:
          ASSAY_GIT_URL: ${{ vars.ASSAY_GIT_URL }}
          ASSAY_GIT_REF: ${{ vars.ASSAY_GIT_REF }}
        run: |
          home=$PWD
          if [ ! -f assay ] || [ ! -x assay ]; then
            if [ -z "$ASSAY_GIT_URL" ] || [ -z "$ASSAY_GIT_REF" ]; then
              echo "::error::Set the repository variables ASSAY_GIT_URL and ASSAY_GIT_REF to a git URL of Assay and a tag or full commit id."
              exit 1
            fi
            home=$RUNNER_TEMP/assay
            git init -q "$home"
            git -C "$home" fetch -q --depth 1 -- "$ASSAY_GIT_URL" "$ASSAY_GIT_REF"
            git -C "$home" checkout -q FETCH_HEAD
          fi
          "$home/assay" --version
          echo "$home" >>"$GITHUB_PATH"

      # The claim is pushed before any model is called, so a job that is lost still leaves a trace.
      - name: Claim the run
        id: claim
        env:
          PUSH_TOKEN: ${{ github.token }}
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git config credential.helper "!f() { echo username=x-access-token; echo \"password=\$PUSH_TOKEN\"; }; f"
          # An earlier job may have run the study since this commit was pushed.
          git pull -q --ff-only origin "$GITHUB_REF"
          if [ -e prereg/ci-claim.txt ]; then
            echo "::error::An earlier job began a run and did not record all of it. Restore what its artifact holds, then delete prereg/ci-claim.txt in a commit that says what happened."
            exit 1
          fi
          if due=$(assay run --dry-run) && [[ $due == "Nothing to run"* ]]; then
            echo "$due" | tee -a "$GITHUB_STEP_SUMMARY"
            exit 0
          fi
          mkdir -p prereg
          echo "Job $GITHUB_RUN_ID, attempt $GITHUB_RUN_ATTEMPT, is running the unfinished studies." >prereg/ci-claim.txt
          git add --force prereg/ci-claim.txt
          git commit -q -m "Start the frozen studies"
          if ! git push -q origin "HEAD:$GITHUB_REF"; then
            echo "::error::Nothing was run, because this job could not push. Either the branch has moved on, or its rules forbid the push."
            exit 1
          fi
          echo "claimed=true" >>"$GITHUB_OUTPUT"

      - name: Run
        if: steps.claim.outputs.claimed == 'true'
        timeout-minutes: 330 # leaves time to keep a stopped run within a job's six hours
        env:
          # Name here each secret that a spec's api_key_env or env asks for.
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: exec assay run --format markdown >>"$GITHUB_STEP_SUMMARY"

      - name: Keep the ledgers and results
        id: keep
        if: always() && steps.claim.outputs.claimed == 'true'
        env:
          PUSH_TOKEN: ${{ github.token }}
        run: |
          publish() {
            git diff --cached --quiet || git commit -q -m "$1"
            for _ in 1 2 3; do
              if ! git pull -q --rebase --autostash origin "$GITHUB_REF"; then
                git rebase --abort || true
              elif git push -q origin "HEAD:$GITHUB_REF"; then
                return
              fi
            done
            echo "::error::The run could not be pushed. Its files are in this job's artifact."
            exit 1
          }
          # The ledgers go first, so that a result too large to push cannot hide an attempt.
          find prereg -name '*.ledger.jsonl' -exec git add --force {} +
          publish "Record the attempts"
          mkdir -p runs
          git add --force --all runs
          git rm -q --ignore-unmatch prereg/ci-claim.txt
          publish "Keep the results"

      - name: Save what could not be pushed
        if: always() && steps.keep.outcome == 'failure'
        uses: actions/upload-artifact@v6
        with:
          name: assay-${{ github.run_attempt }}
          path: |
            prereg
            runs

      - name: Check
        if: always() && steps.assay.outcome == 'success'
        run: assay check --require-frozen --format markdown >>"$GITHUB_STEP_SUMMARY"
