import unittest
from unittest.mock import MagicMock, Mock, call, patch

import serra
from serra import SensoreGuasto, Serra, media_mobile, stato


class TestFunzioni(unittest.TestCase):
    def test_stato(self):
        for u, atteso in [(0, "secco"), (29, "secco"), (30, "ok"), (70, "ok"), (71, "bagnato")]:
            with self.subTest(umidita=u):
                self.assertEqual(stato(u), atteso)

    @patch("serra.SOGLIA", 50)
    def test_stato_usa_la_soglia(self):
        self.assertEqual(stato(40), "secco")

    def test_media(self):
        self.assertListEqual(media_mobile([1, 2, 3, 4], 2), [1.5, 2.5, 3.5])

    def test_media_decimali(self):
        self.assertAlmostEqual(media_mobile([0.1, 0.2, 0.4], 3)[0], 0.2333, places=3)

    def test_media_pochi_valori(self):
        self.assertFalse(media_mobile([1], 2))

    def test_media_n_sbagliato(self):
        for n in (0, -1):
            with self.subTest(n=n):
                self.assertRaises(ValueError, media_mobile, [1, 2], n)

    def test_eccezione(self):
        self.assertTrue(issubclass(SensoreGuasto, Exception))


class Base(unittest.TestCase):
    def setUp(self):
        self.sensore = Mock(spec=["leggi"])
        self.pompa = MagicMock()
        p = patch("serra.time.sleep")
        self.sleep = p.start()
        self.addCleanup(p.stop)
        self.serra = Serra(self.sensore, self.pompa)


class TestMisura(Base):
    def test_nuova(self):
        self.assertEqual(self.serra.storico, [])
        self.sensore.leggi.assert_not_called()

    def test_misura(self):
        self.sensore.leggi.return_value = 42
        self.assertEqual(self.serra.misura(), 42)
        self.sensore.leggi.assert_called_once_with()

    def test_storico(self):
        self.sensore.leggi.side_effect = [40, 41, 39]
        for _ in range(3):
            self.serra.misura()
        self.assertSequenceEqual(self.serra.storico, [40, 41, 39])

    def test_riprova(self):
        """Dopo un errore aspetta un secondo e riprova."""
        self.sensore.leggi.side_effect = [OSError("cavo"), 55]
        self.assertEqual(self.serra.misura(), 55)
        self.sleep.assert_called_once_with(1)

    def test_guasto(self):
        self.sensore.leggi.side_effect = OSError("cavo")
        with self.assertRaises(SensoreGuasto) as cm:
            self.serra.misura()
        self.assertEqual(self.sensore.leggi.call_count, serra.TENTATIVI)
        self.assertIsInstance(cm.exception.__cause__, OSError)

    def test_warning(self):
        self.sensore.leggi.side_effect = [OSError(), OSError(), 10]
        with self.assertLogs("serra", level="WARNING") as cm:
            self.serra.misura()
        self.assertEqual(len(cm.records), 2)

    def test_altri_errori_passano(self):
        self.sensore.leggi.side_effect = KeyError("x")
        with self.assertRaises(KeyError):
            self.serra.misura()


class TestPompa(Base):
    def test_ordine(self):
        regia = Mock()
        regia.attach_mock(self.pompa, "pompa")
        regia.attach_mock(self.sleep, "sleep")
        self.serra.innaffia(7)
        self.assertEqual(
            regia.mock_calls, [call.pompa.accendi(), call.sleep(7), call.pompa.spegni()]
        )

    def test_spegne_sempre(self):
        self.sleep.side_effect = KeyboardInterrupt
        with self.assertRaises(KeyboardInterrupt):
            self.serra.innaffia()
        self.pompa.spegni.assert_called_once()

    def test_secco(self):
        self.sensore.leggi.return_value = 22
        with patch.object(self.serra, "innaffia") as innaffia:
            self.assertIs(self.serra.controlla(), True)
        innaffia.assert_called_once_with(secondi=8)

    @patch.object(Serra, "misura", autospec=True, return_value=60)
    def test_umido(self, misura):
        self.assertFalse(self.serra.controlla())
        misura.assert_called_once_with(self.serra)
        self.assertEqual(self.pompa.method_calls, [])
