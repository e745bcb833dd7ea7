"""Settings come from the environment. docs/hosting.md lists them."""

import hashlib
import ssl
import sys
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.utils.functional import SimpleLazyObject

from config.email_url import mail_settings
from hosting.data import data_dir, kept_secret

django_stubs_ext.monkeypatch()
env = environ.Env()

# A wheel carries the site's files inside this package; a checkout has them beside it.
PACKAGE_DIR = Path(__file__).resolve().parent
SITE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DATA_DIR = data_dir()
BACKUPS_KEPT = env.int("STARHOLD_BACKUPS_KEPT", default=14)

DEBUG = env.bool("STARHOLD_DEBUG", default=False)
# Lazy, so that a command which signs nothing writes nothing.
SECRET_KEY = env.str("STARHOLD_SECRET_KEY", default="") or SimpleLazyObject(
    lambda: kept_secret("secret-key", 48)
)

PUBLIC_URL = env.str("STARHOLD_URL", default="").rstrip("/")
# Without a public address, `serve` puts its own here.
SITE_URL = PUBLIC_URL
WEBHOOK_HOSTS = env.list("STARHOLD_WEBHOOK_HOSTS", default=[])
PUSH_HOSTS = env.list("STARHOLD_PUSH_HOSTS", default=[])
THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]")
ALLOWED_HOSTS = [*THIS_MACHINE, *env.list("STARHOLD_ALLOWED_HOSTS", default=[])]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    # Starhold speaks no TLS itself, so with such an address there is a proxy in front.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = env.int("STARHOLD_HSTS_SECONDS", default=365 * 24 * 3600)
    # Whether the rest of the domain must use HTTPS too is for its owner to say, at the proxy.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
OPEN_SIGNUP = env.bool("STARHOLD_OPEN_SIGNUP", default=False)

INSTALLED_APPS = [
    "config",
    "hosting",
    "transfer",
    "api",
    "own_games",
    "notices",
    "forecasts",
    "game_sessions",
    "chronicle",
    "combat",
    "enclave",
    "ships",
    "world",
    "campaigns",
    "accounts",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials",
    # Without discovery, so that it shows only what config/admin.py lists.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "campaigns.web.views.art.before_sign_in",
    "campaigns.web.once.forms_act_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.middleware.SignInRequired",
    "accounts.middleware.preferences",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [SITE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context.site",
                "notices.context.unread",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "template_partials.templatetags.partials",
                "campaigns.templatetags.starhold",
            ],
        },
    }
]

# Room for a pasted design file that is over its own limit, so that the message can name that.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20

STATICFILES_DIRS = [SITE_DIR / "static"]
# The address changes with the files, so that no cache can serve another release's.
contents = hashlib.sha256(version("django-htmx").encode())
for file in sorted(filter(Path.is_file, STATICFILES_DIRS[0].rglob("*"))):
    contents.update(file.read_bytes())
STATIC_URL = f"/static/{contents.hexdigest()[:10]}/"
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600
# Served from where they lie, so that nothing has to be collected.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # Leaflet blanks a tile that is no longer wanted with an empty picture of its own.
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

DATABASE_URL = env.str("DATABASE_URL", default="")
database: dict[str, Any] = (
    env.db_url_config(DATABASE_URL)
    if DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": data_dir() / "starhold.sqlite3"}
)
if database.get("ENGINE") == "django.db.backends.sqlite3":
    # A new connection would read the whole schema again.
    database["CONN_MAX_AGE"] = None
    # Writers queue for the lock instead of failing, and an acknowledged move is on the disk.
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    database["ENGINE"] = "config.postgresql"
    database["CONN_HEALTH_CHECKS"] = True
    # docker-compose.yml works out PostgreSQL's limit from `max_size`.
    database.setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 16, "timeout": 10}
DATABASES = {"default": database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", default="")
# Rate limits count in the cache, so processes share it, and it has room not to forget them.
CACHES = {
    "default": {
        "BACKEND": "config.cache.SharedCache"
        if REDIS_URL
        else "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}

SWEEP_SECONDS = 2
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
if urlsplit(REDIS_URL).scheme == "rediss":
    # The cache checks the certificate by itself, but Celery would take any.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
# A request that starts a job must not wait for Redis. Workers and beat go on trying regardless.
IMPATIENT = {"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 4}
CELERY_BROKER_TRANSPORT_OPTIONS = IMPATIENT if REDIS_URL else {"polling_interval": 0.2}
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_TASK_DEFAULT_QUEUE = "game"
CELERY_TASK_ROUTES = {
    "campaigns.tasks.do_jobs": {"queue": "forecasts"},
    "notices.tasks.deliver": {"queue": "outbox"},
}
# `serve` sets it: the worker is then a thread of the web process.
EMBEDDED = False
# Due times are rows, so beat needs no file of its own.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "sweep": {
        "task": "campaigns.tasks.sweep",
        "schedule": SWEEP_SECONDS,
        "options": {"expires": 60},
        # Long ago, so that the first sweep goes out at once.
        "last_run_at": datetime.fromtimestamp(0, UTC),
    },
    "deliver": {
        "task": "notices.tasks.deliver",
        "schedule": SWEEP_SECONDS,
        "options": {"expires": 10},
    },
    "jobs": {"task": "campaigns.tasks.do_jobs", "schedule": 30, "options": {"expires": 30}},
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
# A game by post runs for weeks.
SESSION_COOKIE_AGE = 90 * 24 * 3600
PASSWORD_RESET_TIMEOUT = 24 * 3600
CSRF_FAILURE_VIEW = "config.views.stale_form"
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_FORMS = {"reset_password": "accounts.forms.ResetPasswordForm"}
# accounts/addresses.py does this. allauth's way lets the first claim to an address shut out others.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "django.contrib.auth.tokens.PasswordResetTokenGenerator"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Starhold] "
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_RATE_LIMITS = {"login_failed": "5/5m/key,10/m/ip", "manage_email": "10/d/user,50/d/ip"}
ALLAUTH_TRUSTED_PROXY_COUNT = env.int("STARHOLD_PROXY_COUNT", default=0)

EMAIL_URL = env.str("EMAIL_URL", default="")
if EMAIL_URL:
    vars().update(mail_settings(EMAIL_URL))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("STARHOLD_FROM_EMAIL", default="starhold@localhost")

LANGUAGE_CODE = "en"
LOCALE_PATHS = [SITE_DIR / "locale"]
LANGUAGES = [("en", "English"), ("es", "Español"), ("fr", "Français")]
TIME_ZONE = "UTC"

IS_SERVICE = bool({"serve", "web", "worker", "beat", "do_jobs"} & set(sys.argv[1:2]))
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {
        # Whoever polls it has its answer already.
        "not_healthz": {
            "()": "django.utils.log.CallbackFilter",
            "callback": lambda record: record.args != ("Service Unavailable", "/healthz"),
        }
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            # A command's standard output is its result, and a service's is its log.
            "stream": f"ext://sys.{'stdout' if IS_SERVICE else 'stderr'}",
            "formatter": "plain",
            "filters": ["not_healthz"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refused move is a 4xx reply, and no news to the host.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}

# Far above real use. docs/limits.md lists them.
MOST_PER_ACCOUNT = {
    "chat": 60,
    "changes": 600,
    "api": 300,
    "campaigns": 100,
    "characters": 50,
    "cast": 2000,
    "pictures_a_day": 200,
    "pictures_as_player": 500,
    "streams": 30,
}
