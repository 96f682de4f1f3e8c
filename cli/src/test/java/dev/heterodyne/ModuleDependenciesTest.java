package dev.heterodyne;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

/** Dependencies point one way. A module's code sees only what its pom declares, so the poms are what is checked. */
class ModuleDependenciesTest {
    private static final Path CHECKOUT = Path.of(System.getProperty("heterodyne.root"));
    private static final String ANY_MACHINE = "isa-*";

    /** A module may depend only on earlier rows. The machines share one, so none may depend on another. */
    private static final List<String> ROWS = List.of(
            "memory-svm",
            "interconnect",
            "emulator-core",
            "kernel-compiler",
            "hsa-runtime",
            ANY_MACHINE,
            "opencl-runtime",
            "analysis",
            "parallelizer",
            "cli",
            "benchmarks");

    static List<String> modules() throws Exception {
        return select(CHECKOUT, "/project/modules/module");
    }

    @ParameterizedTest
    @MethodSource("modules")
    void aModuleDependsOnlyOnEarlierRows(String module) throws Exception {
        assertThat(ROWS).contains(row(module));
        List<String> allowed = ROWS.subList(0, ROWS.indexOf(row(module))).stream()
                // The OpenCL runtime knows agents only through the Agent interface.
                .filter(row -> !(module.equals("opencl-runtime") && row.equals(ANY_MACHINE)))
                .toList();
        assertThat(select(CHECKOUT.resolve(module), "//dependency[groupId='dev.heterodyne']/artifactId"))
                .allSatisfy(dependency -> assertThat(allowed).contains(row(dependency)));
    }

    private static String row(String module) {
        return module.startsWith("isa-") ? ANY_MACHINE : module;
    }

    private static List<String> select(Path module, String path) throws Exception {
        Document pom = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(module.resolve("pom.xml").toFile());
        var nodes = (NodeList) XPathFactory.newInstance().newXPath().evaluate(path, pom, XPathConstants.NODESET);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent())
                .toList();
    }
}
