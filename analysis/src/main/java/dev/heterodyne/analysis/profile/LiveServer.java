package dev.heterodyne.analysis.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.analysis.report.Members;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Serves the live page on loopback, to that page alone. */
public final class LiveServer implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int MOST_REQUEST_BYTES = 16 << 10;

    /** What the page shows, and what it can ask for. */
    public interface Subject {
        /** The names of what can be changed, with their values. */
        Map<String, String> parameters();

        /** The latest run, after the one before it. */
        List<Study> runs();

        /** Starts another run, or else says why not. */
        Optional<String> runAgain(String parameter, String value);

        void stop();
    }

    private final EventLoopGroup loop =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("live", true), NioIoHandler.newFactory());
    private final Subject subject;
    private final int port;

    /** Port 0 stands for any that is free. */
    public LiveServer(int wanted, Subject subject) throws IOException {
        this.subject = subject;
        ChannelFuture binding = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.SO_REUSEADDR, true)
                .childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline()
                                .addLast(
                                        new HttpServerCodec(),
                                        new HttpObjectAggregator(MOST_REQUEST_BYTES),
                                        new Handler());
                    }
                })
                .bind(LOOPBACK, wanted)
                .awaitUninterruptibly();
        if (!binding.isSuccess()) {
            var _ = loop.shutdownGracefully();
            throw new IOException(
                    "cannot listen on " + LOOPBACK + ":" + wanted + ": "
                            + binding.cause().getMessage(),
                    binding.cause());
        }
        port = ((InetSocketAddress) binding.channel().localAddress()).getPort();
    }

    public String address() {
        return "http://" + LOOPBACK + ":" + port + "/";
    }

    @Override
    public void close() {
        var _ = loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    /** The host's name defeats a site that has its own name resolve to loopback. A browser sets the other two itself. */
    private boolean isFromOurPage(HttpHeaders headers, boolean changes) {
        String host = headers.get(HttpHeaderNames.HOST, "");
        String origin = headers.get(HttpHeaderNames.ORIGIN);
        return (host.equals(LOOPBACK + ":" + port) || host.equals("localhost:" + port))
                && (origin == null ? !changes : origin.equals("http://" + host))
                && List.of("same-origin", "none").contains(headers.get("Sec-Fetch-Site", "none"));
    }

    private FullHttpResponse answer(FullHttpRequest request) throws IOException {
        String method = request.method().name();
        if (!request.decoderResult().isSuccess()) {
            return text(HttpResponseStatus.BAD_REQUEST, "The request is malformed.");
        }
        if (!isFromOurPage(request.headers(), !method.equals("GET"))) {
            return text(HttpResponseStatus.FORBIDDEN, "Only the page at " + address() + " is served.");
        }
        var target = new QueryStringDecoder(request.uri());
        return switch (method + " " + target.path()) {
            case "GET /" -> response(HttpResponseStatus.OK, "text/html", page());
            case "GET /runs" -> runs(field(target, "since"));
            case "POST /run" -> {
                var form = new QueryStringDecoder(request.content().toString(UTF_8), false);
                yield subject.runAgain(field(form, "name"), field(form, "value"))
                        .map(why -> text(HttpResponseStatus.UNPROCESSABLE_ENTITY, why))
                        .orElseGet(() -> text(HttpResponseStatus.OK, ""));
            }
            case "POST /stop" -> {
                loop.execute(subject::stop);
                yield text(HttpResponseStatus.OK, "");
            }
            default -> text(HttpResponseStatus.NOT_FOUND, "There is no such page.");
        };
    }

    private static String field(QueryStringDecoder form, String name) {
        return form.parameters().getOrDefault(name, List.of("")).getFirst();
    }

    private byte[] page() throws IOException {
        return Page.of(json -> {
            json.writeObjectFieldStart("parameters");
            for (Map.Entry<String, String> parameter : subject.parameters().entrySet()) {
                json.writeStringField(parameter.getKey(), parameter.getValue());
            }
            json.writeEndObject();
        });
    }

    private FullHttpResponse runs(String since) throws IOException {
        List<Study> runs = subject.runs();
        String version = runs.stream().map(Study::version).collect(Collectors.joining("-"));
        if (version.equals(since)) {
            return text(HttpResponseStatus.NO_CONTENT, "");
        }
        Members update = json -> {
            json.writeStringField("version", version);
            json.writeArrayFieldStart("runs");
            for (Study run : runs) {
                json.writeStartObject();
                StudyJson.writeForPage(run, json);
                json.writeEndObject();
            }
            json.writeEndArray();
        };
        return response(
                HttpResponseStatus.OK, "application/json", update.toJson().getBytes(UTF_8));
    }

    private static FullHttpResponse text(HttpResponseStatus status, String text) {
        return response(status, "text/plain", text.getBytes(UTF_8));
    }

    private static FullHttpResponse response(HttpResponseStatus status, String type, byte[] body) {
        FullHttpResponse response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, type + "; charset=utf-8")
                .setInt(HttpHeaderNames.CONTENT_LENGTH, body.length)
                .set(HttpHeaderNames.CONNECTION, "close")
                .set(HttpHeaderNames.CACHE_CONTROL, "no-store")
                .set(HttpHeaderNames.X_FRAME_OPTIONS, "DENY")
                .set("X-Content-Type-Options", "nosniff");
        return response;
    }

    private final class Handler extends SimpleChannelInboundHandler<FullHttpRequest> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) throws IOException {
            var _ = context.writeAndFlush(answer(request)).addListener(ChannelFutureListener.CLOSE);
        }

        /** A browser that has gone away, or a request that cannot be decoded, is nothing to tell the user of. */
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            var _ = context.close();
        }
    }
}
