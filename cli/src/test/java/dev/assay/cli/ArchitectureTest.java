package dev.assay.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.assay");
  private static final List<String> MODULES =
      List.of("core", "recorded", "harness", "governance", "pipelines", "cli");

  private static int module(JavaClass type) {
    String source = type.getSource().orElseThrow().getUri().toString();
    return IntStream.range(0, MODULES.size())
        .filter(i -> source.contains("/" + MODULES.get(i) + "/target/"))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aModuleDependsOnlyOnThoseAboveIt() {
    assertThat(
            CLASSES.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(
                    use ->
                        use.getTargetClass()
                            .getBaseComponentType()
                            .getPackageName()
                            .startsWith("dev.assay")))
        .isNotEmpty()
        .allMatch(
            use ->
                module(use.getTargetClass().getBaseComponentType())
                    <= module(use.getOriginClass()));
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.assay.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void onlyThePipelineKnowsBeam() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.assay.pipeline..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.beam..")
        .check(CLASSES);
  }

  @Test
  void thePipelineNeitherGradesNorComputesStatistics() {
    noClasses()
        .that()
        .resideInAPackage("dev.assay.pipeline..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.assay.analysis.statistics..", "dev.assay.analysis.verdict..", "dev.assay.family..")
        .check(CLASSES);
  }

  /** The rule lists who may, so that a new package, or one loaded as a service, is covered too. */
  @Test
  void onlyWhatGeneratesGradesOrDirectsARunCanReachAKey() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.assay.family..",
            "dev.assay.execution.generation",
            "dev.assay.execution.grading",
            "dev.assay.execution.leakage",
            "dev.assay.governance",
            "dev.assay.plan",
            "dev.assay.audit",
            "dev.assay.pipeline",
            "dev.assay.cli..")
        .should()
        .transitivelyDependOnClassesThat()
        .resideInAPackage("dev.assay.family..")
        .check(CLASSES);
  }

  @Test
  void theTopLevelPackagesAreFewAndFormNoCycleWithEachSpiApart() {
    SliceAssignment tops =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            String name = type.getPackageName();
            return name.startsWith("dev.assay.")
                ? SliceIdentifier.of(name.endsWith(".spi") ? name : name.split("\\.")[2])
                : SliceIdentifier.ignore();
          }

          @Override
          public String getDescription() {
            return "top-level packages";
          }
        };
    slices().assignedFrom(tops).should().beFreeOfCycles().check(CLASSES);
    // The benchmarks, which are not on this class path, are the thirty-fifth.
    assertThat(CLASSES.stream().map(type -> type.getPackageName().split("\\.")[2]).distinct())
        .hasSizeLessThan(35);
  }

  @Test
  void neitherThePipelineNorTheAuditKnowsWhatTheStepsAre() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.assay.pipeline..", "dev.assay.audit")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.assay.execution.generation",
            "dev.assay.execution.grading",
            "dev.assay.analysis.stage")
        .check(CLASSES);
  }

  /** Java would ignore the name of a package that has moved, and calls would just get slower. */
  @Test
  void thePackagesThatTheLaunchersNameExist() throws IOException {
    String options =
        Files.readString(Path.of(System.getProperty("assay.root"), "config/java-options"));
    assertThat(Pattern.compile("dev\\.assay(\\.\\w+)+").matcher(options).results())
        .isNotEmpty()
        .allMatch(name -> CLASSES.containPackage(name.group()));
  }
}
