
      # Reads the verdicts from the ledger, so a build that was run before is gated too.
      - name: "Gate STUDY"
        run: |
          if ! git diff --quiet "$GITHUB_SHA" HEAD -- . ':!prereg/*.ledger.jsonl' ':!prereg/ci-claim.txt' ':!runs'; then
            echo "::error::The branch has moved on, so the verdicts may be those of a later build. See the latest commit's job."
            exit 1
          fi
          assay check specs/STUDY.yaml --require-supported --format markdown >>"$GITHUB_STEP_SUMMARY"
