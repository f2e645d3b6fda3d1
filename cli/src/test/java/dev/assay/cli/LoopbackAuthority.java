package dev.assay.cli;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetSocketAddress;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.function.UnaryOperator;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.cms.jcajce.JcaSimpleSignerInfoGeneratorBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.operator.jcajce.JcaDigestCalculatorProviderBuilder;
import org.bouncycastle.tsp.TSPAlgorithms;
import org.bouncycastle.tsp.TSPException;
import org.bouncycastle.tsp.TimeStampRequest;
import org.bouncycastle.tsp.TimeStampResponseGenerator;
import org.bouncycastle.tsp.TimeStampTokenGenerator;
import org.bouncycastle.util.CollectionStore;

/**
 * An RFC 3161 authority on loopback, whose certificate a root of its own signed. Both have expired.
 */
final class LoopbackAuthority implements AutoCloseable {
  private static final String SIGNATURE = "SHA256withECDSA";
  private static final X500Name ROOT = new X500Name("CN=Test root");

  final byte[] root;
  final byte[] own;
  volatile Instant now = Instant.parse("2020-01-01T00:00:00Z");
  volatile UnaryOperator<byte[]> meddling = UnaryOperator.identity();
  private final HttpServer server;

  LoopbackAuthority() throws Exception {
    KeyPair rootKeys = KeyPairGenerator.getInstance("EC").generateKeyPair();
    KeyPair keys = KeyPairGenerator.getInstance("EC").generateKeyPair();
    root =
        certificate(
                ROOT,
                rootKeys,
                rootKeys,
                Extension.create(Extension.basicConstraints, true, new BasicConstraints(true)))
            .getEncoded();
    X509CertificateHolder signer =
        certificate(
            new X500Name("CN=Test authority"),
            keys,
            rootKeys,
            Extension.create(
                Extension.extendedKeyUsage,
                true,
                new ExtendedKeyUsage(KeyPurposeId.id_kp_timeStamping)));
    own = signer.getEncoded();
    TimeStampTokenGenerator tokens =
        new TimeStampTokenGenerator(
            new JcaSimpleSignerInfoGeneratorBuilder()
                .setSignedAttributeGenerator(
                    new org.bouncycastle.asn1.cms.AttributeTable(
                        new org.bouncycastle.asn1.cms.Attribute(
                            org.bouncycastle.asn1.cms.CMSAttributes.signingTime,
                            new org.bouncycastle.asn1.DERSet(
                                new org.bouncycastle.asn1.cms.Time(Date.from(now))))))
                .build(SIGNATURE, keys.getPrivate(), signer),
            new JcaDigestCalculatorProviderBuilder()
                .build()
                .get(new AlgorithmIdentifier(NISTObjectIdentifiers.id_sha256)),
            new ASN1ObjectIdentifier("1.2.3.4"));
    tokens.addCertificates(new CollectionStore<>(List.of(signer)));
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/tsa",
        exchange -> {
          try (exchange) {
            byte[] body =
                meddling.apply(
                    new TimeStampResponseGenerator(tokens, TSPAlgorithms.ALLOWED)
                        .generate(
                            new TimeStampRequest(exchange.getRequestBody().readAllBytes()),
                            BigInteger.ONE,
                            Date.from(now))
                        .getEncoded());
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
          } catch (TSPException e) {
            throw new IOException(e);
          }
        });
    server.start();
  }

  private static X509CertificateHolder certificate(
      X500Name name, KeyPair keys, KeyPair issuer, Extension use) throws Exception {
    return new JcaX509v3CertificateBuilder(
            ROOT,
            BigInteger.valueOf(name.toString().length()),
            Date.from(Instant.parse("2019-01-01T00:00:00Z")),
            Date.from(Instant.parse("2022-01-01T00:00:00Z")),
            name,
            keys.getPublic())
        .addExtension(use)
        .build(new JcaContentSignerBuilder(SIGNATURE).build(issuer.getPrivate()));
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/tsa";
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
