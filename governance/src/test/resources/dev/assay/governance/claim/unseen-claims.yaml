# Model-written claims for a held-out test. The studies behind the reasons are fictional.
format: 1
claims:
  - id: ledger-attack-proof
    claim: Proof-of-work makes double-spending impossible.
    because: The analysis gives only a probability, and assumes an honest majority.
    paraphrases:
      - An attacker can never reverse a confirmed transaction.
  - id: degree-explains-all
    claim: Node degree explains all of the performance of edge prediction methods.
    because: Four of five features did better on the real network than on permuted ones.
  - id: prior-generalizes
    claim: The edge prior generalizes to networks with different degree distributions.
    because: It was at chance on the separate protein interaction network.
  - id: github-guarantees-reproducibility
    claim: Using GitHub guarantees that research is reproducible.
    because: We reviewed practices and did not rerun any analysis.
    paraphrases:
      - Version control is sufficient for reproducibility.
  - id: vitamin-d-prevents-depression
    claim: Vitamin D supplementation prevents depression.
    because: The cohort was observational, and supplement users were healthier at baseline.
    synonyms:
      vitamin D: [cholecalciferol]
  - id: anticoagulant-safe-pregnancy
    claim: The new anticoagulant is safe in pregnancy.
    because: The registry held only 46 exposed pregnancies.
    paraphrases:
      - The new anticoagulant poses no risk to pregnant women.
  - id: minimum-wage-no-effect
    claim: Raising the minimum wage has no effect on employment.
    because: The interval includes job losses of up to four percent.
    paraphrases:
      - Minimum wage increases do not cost jobs.
  - id: wolves-caused-recovery
    claim: Wolf reintroduction caused the recovery of willows.
    because: Rainfall and elk hunting changed in the same years, and there was no control valley.
  - id: flipped-beats-lecture
    claim: Flipped classrooms are more effective than traditional lectures.
    because: Students chose their own section, and the adjusted difference was not significant.
    paraphrases:
      - Students learn more in flipped classrooms than in lectures.
  - id: coating-eliminates-corrosion
    claim: The graphene coating eliminates corrosion of steel.
    because: Pitting appeared at scratches after 500 hours of salt spray.
  - id: screen-time-dose-response
    claim: The more time adolescents spend on social media, the more anxious they become.
    because: The survey was cross-sectional, and the curve was flat below three hours a day.
    paraphrases:
      - Anxiety increases with social media use.
  - id: biochar-always-helps
    claim: Biochar always increases crop yield.
    because: Yield fell at three of eleven sites.
    paraphrases:
      - Biochar improves yield in all soils.
